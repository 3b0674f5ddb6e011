package projectionbench.workloads.jobs;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.when;

import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import projectionbench.ProjectionChain;
import projectionbench.Projections;
import projectionbench.workloads.data.Grid;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Axis;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.measure.Workload;

/**
 * Adds columns of which every fourth is a remainder whose divisor can be zero, and which the next
 * step guards. In ANSI mode the job succeeds only because the optimizer inlines the remainder into
 * its guard, so a rewrite must not change which projections the optimizer collapses.
 */
public class GuardedColumns extends Workload {
  private static final int INPUT_WIDTH = 2;
  private static final int GUARD_INTERVAL = 4;

  /** The divisor is the second input column modulo this, and so is zero in a third of the rows. */
  private static final long DIVISOR_MODULUS = 3;

  /** Columns to add. */
  @Param({"10", "40", "160"})
  @Axis
  public int columns;

  /** Rows of input. */
  @Param("1000")
  @Axis(max = 1_000_000_000)
  public int rows;

  private Dataset<Row> input;

  @Override
  protected void prepare() {
    input = Grid.input(INPUT_WIDTH, rows);
  }

  @Override
  protected Answer answer() {
    int width = INPUT_WIDTH + columns;
    return Answer.of(
        Grid.schema(width, Grid::name, DataTypes.LongType),
        Inputs.indices(rows).map(row -> Grid.row(width, index -> computeExpected(row, index))));
  }

  /** One {@code withColumn} call for each column, and another for each guard. */
  @Benchmark
  public Dataset<Row> withColumn() {
    return timed(() -> applySteps(input, Dataset::withColumn));
  }

  /** The same calls on the library. */
  @Benchmark
  public Dataset<Row> layered() {
    Sessions.require(3, 0, "the library");
    return timed(() -> applySteps(Projections.from(input), ProjectionChain::withColumn).toDF());
  }

  /** The method {@code withColumn} of a frame or of a chain. */
  private interface WithColumn<F> {
    F apply(F frame, String name, Column value);
  }

  private <F> F applySteps(F frame, WithColumn<F> withColumn) {
    for (int index = INPUT_WIDTH; index < INPUT_WIDTH + columns; index++) {
      String name = Grid.name(index);
      Column sum = col(Grid.name(0)).plus(index);
      if (isGuarded(index)) {
        Column divisor = col(Grid.name(1)).mod(DIVISOR_MODULUS);
        frame = withColumn.apply(frame, name, sum.mod(divisor));
        frame = withColumn.apply(frame, name, when(divisor.notEqual(0), col(name)));
      } else {
        frame = withColumn.apply(frame, name, sum);
      }
    }
    return frame;
  }

  private static boolean isGuarded(int index) {
    return (index - INPUT_WIDTH) % GUARD_INTERVAL == 0;
  }

  private static @Nullable Long computeExpected(int row, int index) {
    if (index < INPUT_WIDTH) {
      return Grid.value(row, index);
    }
    long sum = Grid.value(row, 0) + index;
    if (!isGuarded(index)) {
      return sum;
    }
    long divisor = Grid.value(row, 1) % DIVISOR_MODULUS;
    return divisor == 0 ? null : sum % divisor;
  }
}
