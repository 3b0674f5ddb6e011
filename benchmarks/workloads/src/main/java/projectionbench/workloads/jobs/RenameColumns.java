package projectionbench.workloads.jobs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.openjdk.jmh.annotations.Benchmark;
import projectionbench.workloads.data.Grid;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.steps.Step;

/**
 * Renames every column of a wide input. A rename computes nothing, yet each {@code
 * withColumnRenamed} adds a projection of all the columns to the plan.
 */
public class RenameColumns extends GridWorkload {
  @Override
  protected List<Step> steps() {
    return Grid.each(columns, i -> Step.rename(Grid.name(i), newName(i)));
  }

  private static String newName(int column) {
    return "renamed_" + column;
  }

  @Override
  protected Answer answer() {
    int width = columns;
    return Answer.of(
        Grid.schema(width, RenameColumns::newName, DataTypes.LongType),
        Inputs.indices(rows).map(row -> Grid.row(width, i -> Grid.value(row, i))));
  }

  /** One {@code withColumnsRenamed} call. */
  @Benchmark
  public Dataset<Row> bulk() {
    return timed(() -> {
      Sessions.require(3, 4, "withColumnsRenamed");
      Map<String, String> names = new HashMap<>();
      for (int i = 0; i < columns; i++) {
        names.put(Grid.name(i), newName(i));
      }
      return input.withColumnsRenamed(names);
    });
  }
}
