package projectionbench.workloads.jobs.pivot;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import projectionbench.workloads.shim.Connect;
import projectionbench.workloads.shim.SparkVersion;

/** What a pivot of one frame must produce, however it is written. */
final class PivotSpec {
  static final String GROUP = "shop";
  static final String KEY = "till";

  private final List<Object> values;
  final Aggregate aggregate;
  final List<String> measures = new ArrayList<>();

  /** The output columns after the groups: every measure of the first value, then of the next. */
  final List<Output> outputs = new ArrayList<>();

  /** Every other column is a measure. If {@code values} is null, a query finds them. */
  PivotSpec(Dataset<Row> frame, @Nullable List<?> values, Aggregate aggregate) {

    this.values = new ArrayList<>(values == null ? discover(frame) : values);
    this.aggregate = aggregate;
    for (String column : frame.columns()) {
      if (!column.equals(KEY) && !column.equals(GROUP)) {
        measures.add(column);
      }
    }
    for (Object value : this.values) {
      measures.forEach(measure -> outputs.add(new Output(measure, value)));
    }
  }

  // The query that Spark's own pivot runs when it is given no values.
  private static List<Object> discover(Dataset<Row> frame) {
    return frame.select(KEY).distinct().sort(KEY).collectAsList().stream()
        .map(row -> row.get(0))
        .collect(Collectors.toList());
  }

  /** The group column, then {@code more}. */
  Column[] groupsAnd(Column... more) {
    return Stream.concat(Stream.of(col(GROUP)), Stream.of(more)).toArray(Column[]::new);
  }

  /** An expression for each output, under that output's name. */
  Column[] eachOutput(Function<Output, Column> expression) {
    return outputs.stream()
        .map(output -> expression.apply(output).as(output.name))
        .toArray(Column[]::new);
  }

  /** The aggregate of each measure, under that measure's name. */
  Column[] aggregatedMeasures() {
    return measures.stream()
        .map(name -> aggregate.function.apply(col(name)).as(name))
        .toArray(Column[]::new);
  }

  /**
   * The values for a call of {@code pivot}. On Spark 3 and later they carry aliases, which name the
   * outputs of a single measure without a further projection. Connect takes plain values only.
   */
  List<Object> pivotValues() {
    return measures.size() == 1 && SparkVersion.isAtLeast(3, 0) && !Connect.isOn()
        ? outputs.stream()
            .map(output -> lit(output.value).as(output.name))
            .collect(Collectors.toList())
        : values;
  }

  /** A pivot's result under the outputs' names, and with 0 for the counts that it leaves null. */
  Dataset<Row> finish(Dataset<Row> pivoted) {
    String[] names =
        Stream.concat(Stream.of(GROUP), outputs.stream().map(output -> output.name))
            .toArray(String[]::new);
    // On Connect the names always differ, and reading them would cost an analysis.
    Dataset<Row> named =
        !Connect.isOn() && Arrays.equals(pivoted.columns(), names) ? pivoted : pivoted.toDF(names);
    return aggregate == Aggregate.COUNT
        ? named.select(groupsAnd(eachOutput(output -> coalesce(col(output.name), lit(0L)))))
        : named;
  }

  /** One measure for one value of the key. */
  static final class Output {
    final String name;
    private final String measure;
    private final @Nullable Object value;

    private Output(String measure, @Nullable Object value) {
      this.name = measure + "_TN" + value;
      this.measure = measure;
      this.value = value;
    }

    /** The measure, or null in other values' rows: a zero would spoil every aggregate but sum. */
    Column whenKeyMatches() {
      return when(value == null ? col(KEY).isNull() : col(KEY).equalTo(value), col(measure));
    }
  }
}
