package projectionbench;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** One call, which a test can make on a frame and on a chain. */
record Call(
    String text, UnaryOperator<Dataset<Row>> onFrame, UnaryOperator<ProjectionChain> onChain) {
  static Call set(String name, Column value) {
    return new Call(
        name + " := " + value, f -> f.withColumn(name, value), c -> c.withColumn(name, value));
  }

  static Call setAll(Map<String, Column> values) {
    return new Call("set " + values, f -> f.withColumns(values), c -> c.withColumns(values));
  }

  static Call rename(String name, String newName) {
    return new Call(
        name + " -> " + newName,
        f -> f.withColumnRenamed(name, newName),
        c -> c.withColumnRenamed(name, newName));
  }

  static Call renameAll(Map<String, String> newNames) {
    return new Call(
        "rename " + newNames,
        f -> f.withColumnsRenamed(newNames),
        c -> c.withColumnsRenamed(newNames));
  }

  static Call drop(String... names) {
    return new Call("drop " + List.of(names), f -> f.drop(names), c -> c.drop(names));
  }

  static Call drop(Column column) {
    return new Call("drop column " + column, f -> f.drop(column), c -> c.drop(column));
  }

  static Dataset<Row> applyToFrame(Dataset<Row> frame, List<Call> calls) {
    for (Call call : calls) {
      frame = call.onFrame.apply(frame);
    }
    return frame;
  }

  static ProjectionChain applyToChain(Dataset<Row> frame, List<Call> calls) {
    ProjectionChain chain = Projections.from(frame);
    for (Call call : calls) {
      chain = call.onChain.apply(chain);
    }
    return chain;
  }

  @Override
  public String toString() {
    return text;
  }
}
