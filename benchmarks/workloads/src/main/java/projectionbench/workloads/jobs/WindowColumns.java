package projectionbench.workloads.jobs;

import static org.apache.spark.sql.functions.sum;

import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.openjdk.jmh.annotations.Param;
import projectionbench.workloads.data.Grid;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Axis;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.steps.Formula;
import projectionbench.workloads.steps.Step;
import projectionbench.workloads.steps.Trait;

/**
 * Adds window aggregates that share one partitioning. One select gives one window operator; a chain
 * gives one for each step, and leaves the optimizer to merge those that it can.
 */
public class WindowColumns extends StepWorkload {
  private static final int GROUPS = 50;
  private static final StructType INPUT = new StructType().add("shop", "int").add("amount", "long");

  /** Window aggregates to add. */
  @Param({"5", "20", "50"})
  @Axis
  public int columns;

  /** Rows of input. */
  @Param("1000")
  @Axis(max = 1_000_000_000)
  public int rows;

  @Override
  protected Dataset<Row> load() {
    return Inputs.generated(
        "window-columns", INPUT, rows, row -> RowFactory.create(row % GROUPS, amount(row)));
  }

  @Override
  protected List<Step> steps() {
    return Grid.each(
        columns,
        i ->
            Step.set(
                name(i),
                Formula.of(
                        "sum(? % " + divisor(i) + ") OVER (PARTITION BY ?)",
                        in -> sum(in[0].mod(divisor(i))).over(Window.partitionBy(in[1])),
                        "amount",
                        "shop")
                    .with(Trait.WINDOW)));
  }

  @Override
  protected Answer answer() {
    int width = columns;
    int count = rows;
    StructType schema = INPUT;
    for (int i = 0; i < width; i++) {
      schema = schema.add(name(i), DataTypes.LongType);
    }
    return Answer.of(schema, Inputs.indices(GROUPS).flatMap(shop -> rowsOf(shop, count, width)));
  }

  private static Iterator<Row> rowsOf(int shop, int count, int width) {
    List<Long> sums =
        Grid.each(width, i -> amounts(shop, count).map(amount -> amount % divisor(i)).sum());
    return amounts(shop, count)
        .mapToObj(amount ->
            RowFactory.create(
                Stream.concat(Stream.<Object>of(shop, amount), sums.stream()).toArray()))
        .iterator();
  }

  private static LongStream amounts(int shop, int count) {
    return IntStream.range(0, (count - shop + GROUPS - 1) / GROUPS)
        .mapToLong(nth -> amount(shop + nth * GROUPS));
  }

  private static long amount(int row) {
    return row * 7919L % 100_003;
  }

  private static int divisor(int column) {
    return column + 2;
  }

  private static String name(int column) {
    return "total_" + column;
  }
}
