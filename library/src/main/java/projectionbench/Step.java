package projectionbench;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static projectionbench.Reflection.invokeUnwrapped;
import static projectionbench.Reflection.scalaSeq;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** One call of a {@code Dataset} method, with the arguments that determine the columns it uses. */
final class Step {
  /** How the call's output relates to its input. */
  enum Kind {
    /** Replaces the columns in {@link #names} at their indices, and may append columns. */
    REPLACE,
    /** Removes columns, and keeps the order of the others. */
    DROP,
    /** May depend on columns that its arguments do not mention. */
    ALL_COLUMNS
  }

  final Kind kind;

  /** The names of the columns that the call sets, renames or drops. */
  final Collection<String> names;

  /** The call's {@code Column} arguments. */
  final Collection<Column> values;

  private final Function<Dataset<?>, Dataset<Row>> call;

  private Step(
      Kind kind,
      Collection<String> names,
      Collection<Column> values,
      Function<Dataset<?>, Dataset<Row>> call) {
    this.kind = kind;
    this.names = names;
    this.values = values;
    this.call = call;
  }

  static Step withColumn(String name, Column value) {
    return new Step(
        Kind.REPLACE,
        singletonList(name),
        singletonList(value),
        frame -> frame.withColumn(name, value));
  }

  static Step withColumns(Map<String, Column> values) {
    return new Step(
        Kind.REPLACE, values.keySet(), values.values(), frame -> frame.withColumns(values));
  }

  static Step withColumns(List<String> names, List<Column> values) {
    return new Step(
        Kind.REPLACE, names, values, frame -> invokeWithSeqs(frame, "withColumns", names, values));
  }

  static Step withColumnRenamed(String name, String newName) {
    return new Step(
        Kind.REPLACE,
        Arrays.asList(name, newName),
        emptyList(),
        frame -> frame.withColumnRenamed(name, newName));
  }

  /** Spark 3 rejects this call if any two columns of its output have the same name. */
  static Step withColumnsRenamed(Map<String, String> newNames) {
    return new Step(
        Kind.ALL_COLUMNS, emptyList(), emptyList(), frame -> frame.withColumnsRenamed(newNames));
  }

  static Step withColumnsRenamed(List<String> names, List<String> newNames) {
    return new Step(
        Kind.ALL_COLUMNS,
        emptyList(),
        emptyList(),
        frame -> invokeWithSeqs(frame, "withColumnsRenamed", names, newNames));
  }

  static Step drop(String[] names) {
    return new Step(Kind.DROP, Arrays.asList(names), emptyList(), frame -> frame.drop(names));
  }

  static Step drop(Column column) {
    return new Step(Kind.DROP, emptyList(), singletonList(column), frame -> frame.drop(column));
  }

  /** Makes Spark's own call on {@code frame}. */
  Dataset<Row> applyTo(Dataset<?> frame) {
    return call.apply(frame);
  }

  /** The overloads that keep their arguments' order are public only in bytecode. */
  @SuppressWarnings("unchecked") // Both methods return a DataFrame.
  private static Dataset<Row> invokeWithSeqs(
      Dataset<?> frame, String method, List<?> first, List<?> second) {
    return (Dataset<Row>) invokeUnwrapped(frame, method, scalaSeq(first), scalaSeq(second));
  }
}
