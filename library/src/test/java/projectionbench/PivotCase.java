package projectionbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.RelationalGroupedDataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;

/** One pivot on the column {@code k}, made both by Spark and by the library. */
record PivotCase(Dataset<Row> frame, List<String> groups, List<?> values, List<String> aggregates) {
  Dataset<Row> pivotWithSpark() {
    RelationalGroupedDataset grouped =
        frame.groupBy(groups.stream().map(frame::col).toArray(Column[]::new));
    Column[] columns = parseAggregates();
    return (values == null
            ? grouped.pivot("k")
            : grouped.pivot("k", Arrays.asList(values.toArray())))
        .agg(columns[0], Arrays.copyOfRange(columns, 1, columns.length));
  }

  Dataset<Row> pivotWithLibrary() {
    return PivotPlanner.pivot(
        frame, groups, "k", values, parseAggregates(), /* minValueCount= */ 1);
  }

  /** Asserts the same schema and rows, and returns whether the library rewrote the plan. */
  boolean assertSameResult() {
    Dataset<Row> actual = pivotWithLibrary();
    assertThat(Result.of(actual)).isEqualTo(Result.of(pivotWithSpark()));
    return isRewritten(actual);
  }

  /** Also accepts the same class of exception. Returns true only if the pivot succeeded. */
  boolean assertSameOutcome() {
    return assertSameOutcome(UnaryOperator.identity()) instanceof Result
        && isRewritten(pivotWithLibrary());
  }

  /** Returns the {@link Result} of {@code query} on either pivot, or its exception's class. */
  Object assertSameOutcome(UnaryOperator<Dataset<Row>> query) {
    Object expected = getOutcome(() -> query.apply(pivotWithSpark()));
    if (expected instanceof Result) {
      assertThat(Result.of(query.apply(pivotWithLibrary()))).isEqualTo(expected);
    } else {
      assertThat(getOutcome(() -> query.apply(pivotWithLibrary()))).isEqualTo(expected);
    }
    return expected;
  }

  private static Object getOutcome(Supplier<Dataset<Row>> query) {
    try {
      return Result.of(query.get());
    } catch (Exception failure) {
      return failure.getClass();
    }
  }

  static boolean isRewritten(Dataset<Row> pivot) {
    return pivot.queryExecution().analyzed().toString().contains("pivot_row");
  }

  private Column[] parseAggregates() {
    return aggregates.stream().map(functions::expr).toArray(Column[]::new);
  }

  /** A schema, with its nullability and metadata, and rows in no particular order. */
  record Result(StructType schema, List<String> rows) {
    static Result of(Dataset<Row> frame) {
      return new Result(
          frame.schema(),
          frame.collectAsList().stream().map(Result::formatValue).sorted().toList());
    }

    private static String formatValue(Object value) {
      if (value instanceof Row row) {
        return IntStream.range(0, row.size())
            .mapToObj(i -> formatValue(row.get(i)))
            .toList()
            .toString();
      }
      if (value instanceof byte[] bytes) {
        return Arrays.toString(bytes);
      }
      return value instanceof String ? "'" + value + "'" : String.valueOf(value);
    }
  }
}
