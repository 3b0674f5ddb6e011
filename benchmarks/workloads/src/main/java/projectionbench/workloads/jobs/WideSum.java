package projectionbench.workloads.jobs;

import static org.apache.spark.sql.functions.col;

import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import projectionbench.workloads.data.Grid;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Axis;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.measure.Workload;

/**
 * One column that adds up many inputs. Spark 3.4.0 and 3.4.1 work out the type of each addition's
 * left side twice, so a left-deep sum takes exponential time to analyse there (SPARK-45071).
 */
public class WideSum extends Workload {
  /** Columns to add up. */
  @Param({"10", "20", "40", "80"})
  @Axis
  public int columns;

  /** Rows of input. */
  @Param("1000")
  @Axis(max = 1_000_000_000)
  public int rows;

  private Dataset<Row> input;

  @Override
  protected void prepare() {
    input = Grid.input(columns, rows);
  }

  @Override
  protected Answer answer() {
    int width = columns;
    return Answer.of(
        new StructType().add("total", "long"),
        Inputs.indices(rows)
            .map(row ->
                RowFactory.create(
                    IntStream.range(0, width).mapToLong(i -> Grid.value(row, i)).sum())));
  }

  /** One expression, {@code a + b + c + d}, as a fold writes it. */
  @Benchmark
  public Dataset<Row> leftDeep() {
    return timed(() -> {
      Column total = col("c0");
      for (int i = 1; i < columns; i++) {
        total = total.plus(col("c" + i));
      }
      return input.select(total.as("total"));
    });
  }

  /** One expression that adds in pairs, {@code (a + b) + (c + d)}. */
  @Benchmark
  public Dataset<Row> balanced() {
    return timed(() -> input.select(sum(0, columns).as("total")));
  }

  private static Column sum(int from, int to) {
    int middle = (from + to) / 2;
    return to - from == 1 ? col("c" + from) : sum(from, middle).plus(sum(middle, to));
  }

  /** A running total, overwritten by one {@code withColumn} per input. */
  @Benchmark
  public Dataset<Row> withColumn() {
    return timed(() -> {
      Dataset<Row> frame = input.withColumn("total", col("c0"));
      for (int i = 1; i < columns; i++) {
        frame = frame.withColumn("total", col("total").plus(col("c" + i)));
      }
      return frame.select("total");
    });
  }
}
