package projectionbench.workloads.jobs;

import static org.apache.spark.sql.functions.col;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.openjdk.jmh.annotations.Param;
import projectionbench.workloads.data.Grid;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Axis;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.steps.Formula;
import projectionbench.workloads.steps.Step;

/**
 * Filters on many columns, gives each an alias, and joins the result. To infer filters for the
 * join, Spark restates the filter for every mix of names and aliases: work that grows exponentially
 * with the columns, however the aliases are written. {@code
 * spark.sql.constraintPropagation.enabled=false} turns that off.
 */
public class FilteredAliases extends StepWorkload {
  /** About the middle of the grid's values, so the filter keeps some rows and not others. */
  private static final long THRESHOLD = 480;

  private static final int KEYS = 500;

  /** Columns that the filter reads, each of which gets an alias. */
  @Param({"4", "6", "8"})
  @Axis
  public int columns;

  /** Rows of input. */
  @Param("1000")
  @Axis(max = 1_000_000_000)
  public int rows;

  @SuppressWarnings("NullAway.Init") // load() runs first.
  private Dataset<Row> keys;

  @Override
  protected Dataset<Row> load() {
    keys =
        Inputs.generated(
            "filtered-aliases keys",
            new StructType().add("key", "long"),
            KEYS,
            key -> RowFactory.create(key * 2L));
    return Grid.input(columns, rows);
  }

  @Override
  protected List<Step> steps() {
    return Grid.each(columns, i -> Step.set(alias(i), Formula.of("?", in -> in[0], Grid.name(i))));
  }

  @Override
  protected Dataset<Row> query(Strategy strategy) {
    Column total = col(Grid.name(0));
    for (int i = 1; i < columns; i++) {
      total = total.plus(col(Grid.name(i)));
    }
    return strategy
        .apply(input.filter(total.gt(THRESHOLD * columns)), steps())
        .join(keys, col(alias(0)).equalTo(col("key")))
        .drop("key");
  }

  @Override
  protected Answer answer() {
    int width = columns;
    return Answer.of(
        Grid.schema(
            2 * width, i -> i < width ? Grid.name(i) : alias(i - width), DataTypes.LongType),
        Inputs.indices(rows)
            .filter(row -> isKept(row, width))
            .map(row -> Grid.row(2 * width, i -> Grid.value(row, i % width))));
  }

  private static boolean isKept(int row, int width) {
    long total = IntStream.range(0, width).mapToLong(i -> Grid.value(row, i)).sum();
    long key = Grid.value(row, 0);
    return total > THRESHOLD * width && key % 2 == 0 && key / 2 < KEYS;
  }

  private static String alias(int column) {
    return "alias_" + column;
  }
}
