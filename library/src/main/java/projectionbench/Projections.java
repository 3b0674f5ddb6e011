package projectionbench;

import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Faster ways to make Spark's own calls, with the same results. */
public final class Projections {
  private Projections() {}

  /**
   * Starts a chain of {@code withColumn}, {@code withColumnRenamed} and {@code drop} calls that do
   * not analyse the whole plan again.
   *
   * @param frame the input of the first step
   * @return a chain with no steps
   */
  public static ProjectionChain from(Dataset<?> frame) {
    return ProjectionChain.of(frame);
  }

  /**
   * Gives the columns and rows of {@code frame.groupBy(groupColumns).pivot(pivotColumn,
   * values).agg(aggregates)}, by a plan that is faster when there are many values. It makes Spark's
   * own call when there are few, or when it cannot be sure of the same result.
   *
   * @param frame the rows to pivot
   * @param groupColumns the columns to group by, each a name or a {@link Column}; may be empty
   * @param pivotColumn the name of the column whose values become columns
   * @param values the values, as literals or constant columns; or null to have Spark find them with
   *     a job, up to {@code spark.sql.pivotMaxValues}
   * @param aggregates one or more aggregates, such as {@code sum("net").as("net")}
   * @return a row for each group, with a column for each value and aggregate
   */
  public static Dataset<Row> pivot(
      Dataset<?> frame,
      List<?> groupColumns,
      String pivotColumn,
      @Nullable List<?> values,
      Column... aggregates) {
    return PivotPlanner.pivot(
        frame.toDF(), groupColumns, pivotColumn, values, aggregates, PivotPlanner.MIN_VALUE_COUNT);
  }
}
