package projectionbench.workloads.jobs;

import static org.apache.spark.sql.functions.col;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import projectionbench.workloads.data.Grid;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Axis;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.steps.Formula;
import projectionbench.workloads.steps.Step;

/**
 * Derives new columns in layers, each column reading two of the layer before. A chain analyses its
 * whole plan again at every step, so its cost grows much faster than the number of columns. One
 * {@code select} avoids that, but its expressions double in size with every layer.
 */
public class AddColumns extends StepWorkload {
  private static final String[] INPUTS = {"a", "b"};

  /** Keeps values small at any depth, since ANSI mode makes overflow an error. */
  private static final long MODULUS = 1009;

  /** Columns to add. */
  @Param({"10", "40", "160"})
  @Axis
  public int columns;

  /** Layers that the columns are split into, each reading the one before. */
  @Param({"1", "4"})
  @Axis(atMost = "columns")
  public int depth;

  /** Rows of input. */
  @Param("1000")
  @Axis(max = 1_000_000_000)
  public int rows;

  @Override
  protected Dataset<Row> load() {
    return Inputs.generated(
        "add-columns", schema(0), rows, row -> RowFactory.create(values(row, new int[0][])));
  }

  @Override
  protected List<Step> steps() {
    int[][] operands = operands();
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i < columns; i++) {
      long factor = i + 2L;
      Formula formula =
          Formula.of(
              "(? * " + factor + "L + ?) % " + MODULUS + "L",
              in -> derive(in[0], factor, in[1]),
              name(operands[i][0]),
              name(operands[i][1]));
      steps.add(Step.set(name(INPUTS.length + i), formula));
    }
    return steps;
  }

  /** One {@code select} per layer, written by hand: a lower bound for {@code layered}. */
  @Benchmark
  public Dataset<Row> handWritten() {
    return timed(() -> {
      int[][] operands = operands();
      Dataset<Row> frame = input;
      for (int layer = 0; layer < depth; layer++) {
        List<Column> list = new ArrayList<>();
        list.add(col("*"));
        for (int i = columnsIn(layer); i < columnsIn(layer + 1); i++) {
          Column value = derive(col(name(operands[i][0])), i + 2L, col(name(operands[i][1])));
          list.add(value.as(name(INPUTS.length + i)));
        }
        frame = frame.select(list.toArray(new Column[0]));
      }
      return frame;
    });
  }

  private static Column derive(Column x, long factor, Column y) {
    return x.multiply(factor).plus(y).mod(MODULUS);
  }

  /** How many columns the first {@code layers} layers add. */
  private int columnsIn(int layers) {
    return (int) ((long) layers * columns / depth);
  }

  @Override
  protected Answer answer() {
    int[][] operands = operands();
    return Answer.of(
        schema(columns), Inputs.indices(rows).map(row -> RowFactory.create(values(row, operands))));
  }

  /** For each new column, the positions in the row of the two that it reads. */
  private int[][] operands() {
    int[][] operands = new int[columns][];
    int before = 0;
    int start = INPUTS.length;
    for (int layer = 1; layer <= depth; layer++) {
      int end = INPUTS.length + columnsIn(layer);
      int width = start - before;
      for (int i = 0; i < end - start; i++) {
        operands[start + i - INPUTS.length] =
            new int[] {before + i % width, before + (i + 1) % width};
      }
      before = start;
      start = end;
    }
    return operands;
  }

  private static Object[] values(int row, int[][] operands) {
    long[] values = new long[INPUTS.length + operands.length];
    values[0] = row + 1L;
    values[1] = (row * 31L + 7) % MODULUS;
    for (int i = 0; i < operands.length; i++) {
      values[INPUTS.length + i] =
          (values[operands[i][0]] * (i + 2) + values[operands[i][1]]) % MODULUS;
    }
    return Arrays.stream(values).boxed().toArray();
  }

  private static StructType schema(int added) {
    return Grid.schema(INPUTS.length + added, AddColumns::name, DataTypes.LongType);
  }

  private static String name(int position) {
    return position < INPUTS.length ? INPUTS[position] : "c" + (position - INPUTS.length);
  }
}
