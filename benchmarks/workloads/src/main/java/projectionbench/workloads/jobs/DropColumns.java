package projectionbench.workloads.jobs;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.openjdk.jmh.annotations.Benchmark;
import projectionbench.workloads.data.Grid;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.steps.Step;

/**
 * Drops every column of a wide input but its last. Each {@code drop} adds a projection of all the
 * columns that are left.
 */
public class DropColumns extends GridWorkload {
  @Override
  protected Dataset<Row> load() {
    return Grid.input(columns + 1, rows);
  }

  @Override
  protected List<Step> steps() {
    return Grid.each(columns, i -> Step.drop(Grid.name(i)));
  }

  @Override
  protected Answer answer() {
    int kept = columns;
    return Answer.of(
        new StructType().add(Grid.name(kept), "long"),
        Inputs.indices(rows).map(row -> RowFactory.create(Grid.value(row, kept))));
  }

  /** One {@code drop} call with every name. */
  @Benchmark
  public Dataset<Row> bulk() {
    return timed(() -> input.drop(Grid.each(columns, Grid::name).toArray(new String[0])));
  }
}
