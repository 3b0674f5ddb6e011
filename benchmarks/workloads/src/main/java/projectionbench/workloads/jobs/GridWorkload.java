package projectionbench.workloads.jobs;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.openjdk.jmh.annotations.Param;
import projectionbench.workloads.data.Grid;
import projectionbench.workloads.measure.Axis;

/** Steps that touch every column of a wide input. */
public abstract class GridWorkload extends StepWorkload {
  /** Columns to touch. */
  @Param({"10", "50", "150"})
  @Axis
  public int columns;

  /** Rows of input. */
  @Param("1000")
  @Axis(max = 1_000_000_000)
  public int rows;

  @Override
  protected Dataset<Row> load() {
    return Grid.input(columns, rows);
  }
}
