package projectionbench.workloads.jobs;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.openjdk.jmh.annotations.Benchmark;
import projectionbench.workloads.measure.Workload;
import projectionbench.workloads.steps.Call;
import projectionbench.workloads.steps.Step;
import projectionbench.workloads.strategies.Strategies;

/** A workload that is a list of steps. It inherits every way of writing such a list. */
public abstract class StepWorkload extends Workload {
  /** A way to apply steps to a frame. */
  public interface Strategy {
    List<Call> calls(Dataset<Row> frame, List<Step> steps);

    default Dataset<Row> apply(Dataset<Row> frame, List<Step> steps) {
      for (Call call : calls(frame, steps)) {
        frame = call.action.apply(frame);
      }
      return frame;
    }
  }

  protected Dataset<Row> input;

  /** The frame that the steps start from. Not timed. */
  protected abstract Dataset<Row> load();

  /** The chain. Timed, as a user's own code would be. */
  protected abstract List<Step> steps();

  @Override
  protected final void prepare() {
    input = load();
  }

  protected Dataset<Row> query(Strategy strategy) {
    return strategy.apply(input, steps());
  }

  /** One {@code withColumn}, {@code withColumnRenamed} or {@code drop} call per step. */
  @Benchmark
  public Dataset<Row> withColumn() {
    return timed(() -> query(Strategies::withColumn));
  }

  /** One {@code select}, where a step that reads an earlier one repeats its expression. */
  @Benchmark
  public Dataset<Row> select() {
    return timed(() -> query(Strategies::select));
  }

  /** The chain's calls on the library, which analyses each step apart from the plan below it. */
  @Benchmark
  public Dataset<Row> layered() {
    return timed(() -> query(Strategies::layered));
  }

  /** One {@code withColumns} per layer, then a {@code select} that restores the order. */
  @Benchmark
  public Dataset<Row> withColumns() {
    return timed(() -> query(Strategies::withColumns));
  }

  /** One {@code select} whose entries name earlier aliases. */
  @Benchmark
  public Dataset<Row> lateralAlias() {
    return timed(() -> query(Strategies::lateralAlias));
  }

  /** One SQL text, with a subquery per layer. */
  @Benchmark
  public Dataset<Row> sql() {
    return timed(() -> query(Strategies::sql));
  }

  /** The chain, cut by {@code localCheckpoint} after every 20 steps. */
  @Benchmark
  public Dataset<Row> checkpoint() {
    return timed(() -> query(Strategies::checkpoint));
  }
}
