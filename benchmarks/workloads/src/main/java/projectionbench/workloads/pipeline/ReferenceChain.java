package projectionbench.workloads.pipeline;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.hash;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.monotonically_increasing_id;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import projectionbench.workloads.measure.StepFailure;
import projectionbench.workloads.protocol.PipelineSpec;
import projectionbench.workloads.shim.SparkVersion;
import projectionbench.workloads.steps.Names;
import projectionbench.workloads.steps.Step;
import projectionbench.workloads.steps.Trait;

/**
 * Runs a user's steps as written, to get the answer that the strategies are checked against. It
 * stores the rows every few calls, so it stays fast where the chain is slow.
 */
public final class ReferenceChain {
  private static final int CALLS_PER_STORE = 12;
  static final int BATCH_LIMIT = 500;
  private static final int SHUFFLES = 2;

  final ResolvedSteps resolved;
  final Dataset<Row> input;
  private final UnaryOperator<Dataset<Row>> shuffle;
  private final int length;

  /** The step that was last found to throw. */
  private int suspect;

  public ReferenceChain(Dataset<Row> input, ResolvedSteps resolved) {
    this(input, resolved, UnaryOperator.identity());
  }

  private ReferenceChain(
      Dataset<Row> input, ResolvedSteps resolved, UnaryOperator<Dataset<Row>> shuffle) {
    this.input = input;
    this.resolved = resolved;
    this.shuffle = shuffle;
    this.length = resolved.written.size();
  }

  /** The same steps on reversed and shuffled rows, or none if no result can vary. */
  List<ReferenceChain> inOtherOrders() {
    List<ReferenceChain> others = new ArrayList<>();
    if (resolved.rowsMayVary || !resolved.columnsThatMayVary().isEmpty()) {
      others.add(
          new ReferenceChain(
              stored(input.orderBy(monotonically_increasing_id().desc())), resolved));
    }
    for (int seed = 1; seed <= SHUFFLES && !resolved.orderSensitive.isEmpty(); seed++) {
      // A window sorts the rows, so they are shuffled again before each step that order affects.
      // The filter keeps every row. Without it, Spark would remove a sort that another follows.
      Column anyOrder = hash(monotonically_increasing_id(), lit(seed));
      others.add(
          new ReferenceChain(
              stored(input.orderBy(anyOrder)),
              resolved,
              frame ->
                  frame
                      .sortWithinPartitions(anyOrder)
                      .filter(monotonically_increasing_id().geq(0))));
    }
    return others;
  }

  /** The chain's result, computed. Throws {@link StepFailure} if a step throws on the data. */
  public Dataset<Row> result() {
    try {
      return run(CALLS_PER_STORE);
    } catch (StepFailure failure) {
      if (resolved.isOutput(suspect)) {
        throw failure;
      }
      // Storing computes every column for every row. In one plan, Spark may compute a column only
      // for the rows that use it or that a later filter keeps, and then the chain does not throw.
      return run(length);
    }
  }

  private Dataset<Row> run(int callsPerStore) {
    Dataset<Row> frame = input;
    for (int next = 0; next < length; ) {
      Dataset<Row> before = frame;
      int from = next;
      for (int calls = 0; calls < callsPerStore && next < length; calls++) {
        int end = endOfBatch(frame, next, BATCH_LIMIT);
        frame = call(frame, next, end);
        next = end;
      }
      try {
        frame = stored(frame);
      } catch (Exception e) {
        if (!(ExceptionUtils.getRootCause(e) instanceof VirtualMachineError)) {
          throwForFailingStep(stored(before), from, next);
        }
        throw e;
      }
    }
    return frame;
  }

  /**
   * Stores the rows after every call, and halves a batch that throws until one step is left. That
   * step is cleared again if a later one, such as a filter, removes the rows that it throws on.
   */
  private void throwForFailingStep(Dataset<Row> frame, int from, int to) {
    int limit = BATCH_LIMIT;
    StepFailure failure = null;
    for (int next = from; next < to; ) {
      int end = endOfBatch(frame, next, limit);
      Dataset<Row> after = call(frame, next, end);
      try {
        if (failure == null || resolved.steps().get(next).kind == Step.Kind.OTHER) {
          after = stored(after);
          failure = null;
          limit = BATCH_LIMIT;
        }
      } catch (Exception e) {
        if (end > next + 1) {
          limit = (end - next) / 2;
          continue;
        } else if (failure == null) {
          suspect = next;
          failure = StepFailure.onData(resolved.place(next), e);
          limit = BATCH_LIMIT;
        }
      }
      frame = after;
      next = end;
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** One call for the steps from {@code from} up to {@code to}. */
  Dataset<Row> call(Dataset<Row> frame, int from, int to) {
    PipelineSpec.Step step = resolved.written.get(from);
    if (to > from + 1) {
      List<Column> columns = new ArrayList<>();
      columns.add(col("*"));
      for (int i = from; i < to; i++) {
        columns.add(resolved.value(i).as(resolved.written.get(i).column));
      }
      return frame.select(columns.toArray(new Column[0]));
    }
    frame = resolved.orderSensitive.contains(from) ? shuffle.apply(frame) : frame;
    if (!resolved.steps().get(from).isPlain()) {
      return FrameCalls.of(step).action.apply(frame);
    } else if (step.column != null) {
      return frame.withColumn(step.column, resolved.value(from));
    }
    return step.rename != null
        ? frame.withColumnRenamed(step.rename, step.to)
        : frame.drop(step.drop);
  }

  /** Where the next call ends: after one step, or after new columns that do not read each other. */
  int endOfBatch(Dataset<Row> frame, int from, int limit) {
    Set<String> taken = Names.of(frame).setOf(Arrays.asList(frame.columns()));
    List<String> added = new ArrayList<>();
    for (int i = from; i < Math.min(length, from + limit); i++) {
      PipelineSpec.Step step = resolved.written.get(i);
      if (step.column == null
          || step.expr == null
          || step.field != null
          || !Names.isPlain(step.column)
          || Arrays.stream(Trait.values()).anyMatch(resolved.steps().get(i)::is)
          || added.stream().anyMatch(step.expr.toLowerCase(Locale.ROOT)::contains)
          || !taken.add(step.column)) {
        break;
      }
      added.add(step.column.toLowerCase(Locale.ROOT));
    }
    return from + Math.max(1, added.size());
  }

  /** Computes the rows now, and starts a new plan from them. */
  static Dataset<Row> stored(Dataset<Row> frame) {
    if (SparkVersion.isAtLeast(2, 3)) {
      return frame.localCheckpoint();
    }
    JavaRDD<Row> rows = frame.javaRDD().cache();
    rows.count();
    return frame.sparkSession().createDataFrame(rows, frame.schema());
  }
}
