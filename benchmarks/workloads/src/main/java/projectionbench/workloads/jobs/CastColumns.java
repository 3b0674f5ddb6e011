package projectionbench.workloads.jobs;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.openjdk.jmh.annotations.Benchmark;
import projectionbench.workloads.data.Grid;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.steps.Formula;
import projectionbench.workloads.steps.Step;

/**
 * Casts every column of a wide input from long to double. Each step of the chain copies the whole
 * column list, and Spark analyses the growing plan after every one.
 */
public class CastColumns extends GridWorkload {
  @Override
  protected List<Step> steps() {
    return Grid.each(
        columns,
        i ->
            Step.set(
                Grid.name(i),
                Formula.of(
                    "CAST(? AS DOUBLE)", in -> in[0].cast(DataTypes.DoubleType), Grid.name(i))));
  }

  @Override
  protected Answer answer() {
    int width = columns;
    return Answer.of(
        Grid.schema(width, Grid::name, DataTypes.DoubleType),
        Inputs.indices(rows).map(row -> Grid.row(width, i -> (double) Grid.value(row, i))));
  }

  /** One {@code to(schema)} call. */
  @Benchmark
  public Dataset<Row> bulk() {
    return timed(() -> {
      Sessions.require(3, 4, "Dataset.to");
      return input.to(Grid.schema(columns, Grid::name, DataTypes.DoubleType));
    });
  }
}
