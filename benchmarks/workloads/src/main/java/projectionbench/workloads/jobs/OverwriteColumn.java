package projectionbench.workloads.jobs;

import static org.apache.spark.sql.functions.lit;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.openjdk.jmh.annotations.Param;
import projectionbench.workloads.data.Grid;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Axis;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.steps.Formula;
import projectionbench.workloads.steps.Step;

/**
 * Replaces one column again and again, as a loop of corrections does. Each step reads the one
 * before, so no two can share a layer, and all that a strategy can save is repeated analysis.
 */
public class OverwriteColumn extends StepWorkload {
  private static final int WIDTH = 5;

  /** Times that the column is replaced. */
  @Param({"1", "25", "100"})
  @Axis
  public int steps;

  /** Rows of input. */
  @Param("1000")
  @Axis(max = 1_000_000_000)
  public int rows;

  @Override
  protected Dataset<Row> load() {
    return Grid.input(WIDTH, rows);
  }

  @Override
  protected List<Step> steps() {
    String name = Grid.name(0);
    return Grid.each(
        steps,
        i -> Step.set(name, Formula.of(i + "L - ?", in -> lit((long) i).minus(in[0]), name)));
  }

  @Override
  protected Answer answer() {
    int count = steps;
    return Answer.of(
        Grid.schema(WIDTH, Grid::name, DataTypes.LongType),
        Inputs.indices(rows)
            .map(row -> Grid.row(WIDTH, i -> after(i == 0 ? count : 0, Grid.value(row, i)))));
  }

  private static long after(int steps, long start) {
    long value = start;
    for (int i = 0; i < steps; i++) {
      value = i - value;
    }
    return value;
  }
}
