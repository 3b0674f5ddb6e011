package projectionbench.workloads.jobs;

import static org.apache.spark.sql.functions.col;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import projectionbench.ProjectionChain;
import projectionbench.Projections;
import projectionbench.workloads.data.Grid;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Axis;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.measure.Workload;
import projectionbench.workloads.shim.Connect;

/**
 * Adds each of a list of columns unless the frame already has it. A classic frame knows its
 * columns. A Spark Connect client must send the whole plan to the server to learn them, and the
 * server analyses all of it again unless it is in the plan cache (SPARK-47818).
 */
public class SchemaInLoop extends Workload {
  /** The first names of the list are the input's own columns. */
  private static final int PRESENT = 2;

  /** Columns to add. */
  @Param({"10", "30", "90"})
  @Axis
  public int columns;

  /** Rows of input. */
  @Param("1000")
  @Axis(max = 1_000_000_000)
  public int rows;

  /** Whether the Connect server keeps the last plans that it analysed, as it does by default. */
  @Param("enabled")
  @Axis(choices = {"enabled", "disabled"})
  public String planCache;

  private Dataset<Row> input;

  @Override
  protected void prepare() {
    if (Connect.isOn()) {
      Connect.get().enablePlanCache(planCache.equals("enabled"));
    } else if (planCache.equals("disabled")) {
      throw Refusal.unsupported("only Spark Connect has a plan cache to disable");
    }
    input = Grid.input(PRESENT, rows);
  }

  @Override
  protected Answer answer() {
    int width = PRESENT + columns;
    return Answer.of(
        Grid.schema(width, Grid::name, DataTypes.LongType),
        Inputs.indices(rows)
            .map(row ->
                Grid.row(width, i -> i < PRESENT ? Grid.value(row, i) : Grid.value(row, 0) + i)));
  }

  /** A loop that calls {@code columns()} before each {@code withColumn}. */
  @Benchmark
  public Dataset<Row> readEachStep() {
    return timed(() -> {
      Dataset<Row> frame = input;
      for (int i = 0; i < PRESENT + columns; i++) {
        if (!Arrays.asList(frame.columns()).contains("c" + i)) {
          frame = frame.withColumn("c" + i, col("c0").plus(i));
        }
      }
      return frame;
    });
  }

  /** The same loop, which calls {@code columns()} once and keeps the names in a set. */
  @Benchmark
  public Dataset<Row> readOnce() {
    return timed(() -> {
      Dataset<Row> frame = input;
      Set<String> names = new HashSet<>(Arrays.asList(frame.columns()));
      for (int i = 0; i < PRESENT + columns; i++) {
        if (names.add("c" + i)) {
          frame = frame.withColumn("c" + i, col("c0").plus(i));
        }
      }
      return frame;
    });
  }

  /** The loop that reads the schema at each step, on the library. */
  @Benchmark
  public Dataset<Row> layered() {
    Sessions.require(3, 0, "the library");
    return timed(() -> {
      ProjectionChain chain = Projections.from(input);
      for (int i = 0; i < PRESENT + columns; i++) {
        if (!Arrays.asList(chain.columns()).contains("c" + i)) {
          chain = chain.withColumn("c" + i, col("c0").plus(i));
        }
      }
      return chain.toDF();
    });
  }

  /** One {@code columns()} call, then one {@code select} of all the missing columns. */
  @Benchmark
  public Dataset<Row> select() {
    return timed(() -> {
      Set<String> names = new HashSet<>(Arrays.asList(input.columns()));
      List<Column> list = new ArrayList<>(Arrays.asList(col("*")));
      for (int i = 0; i < PRESENT + columns; i++) {
        if (names.add("c" + i)) {
          list.add(col("c0").plus(i).as("c" + i));
        }
      }
      return input.select(list.toArray(new Column[0]));
    });
  }
}
