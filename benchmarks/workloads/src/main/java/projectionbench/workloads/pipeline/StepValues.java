package projectionbench.workloads.pipeline;

import static org.apache.spark.sql.functions.col;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.shim.Catalyst;
import projectionbench.workloads.steps.Names;
import projectionbench.workloads.steps.Step;
import projectionbench.workloads.steps.Trait;

/**
 * Checksums of what each step gives, so that a comparison can name the first step that differs.
 * Each new value is copied to a column of its own, so that one job can sum those of many steps.
 */
public final class StepValues {
  private static final int CALLS_PER_JOB = 6;
  private static final String COPY = "projection-bench step ";
  private static final String VARIES = "?";

  private final ReferenceChain chain;
  private final ResolvedSteps resolved;

  /** For each step so far: the number of rows, then a checksum of each column that it gives. */
  private final List<List<String>> values = new ArrayList<>();

  private final List<Integer> copied = new ArrayList<>();
  private Dataset<Row> frame;

  private StepValues(ReferenceChain chain) {
    this.chain = chain;
    resolved = chain.resolved;
    frame = chain.input;
  }

  /**
   * One word for each step, such as {@code L12:9f3a07c1}: its line, and a hash of those of its
   * values that do not vary. The words end before a step that throws when run on every row.
   */
  public static String fingerprints(Dataset<Row> input, ResolvedSteps resolved) {
    ReferenceChain chain = new ReferenceChain(input, resolved);
    List<List<String>> values = of(chain);
    List<ReferenceChain> others = chain.inOtherOrders();
    List<List<String>> again = others.isEmpty() ? values : of(others.get(others.size() - 1));
    StringJoiner words = new StringJoiner(" ");
    for (int i = 0; i < Math.min(values.size(), again.size()); i++) {
      List<String> stable = new ArrayList<>(values.get(i));
      stable.retainAll(again.get(i));
      words.add("L" + resolved.written.get(i).line + ":" + Integer.toHexString(stable.hashCode()));
    }
    return words.toString();
  }

  /** The place of the first step whose number of rows depends on chance or on their order. */
  static Optional<String> firstWithVaryingRowCount(ReferenceChain chain) {
    List<List<String>> values = of(chain);
    return chain.inOtherOrders().stream()
        .map(StepValues::of)
        .flatMap(again ->
            IntStream.range(0, Math.min(values.size(), again.size()))
                .filter(i -> !values.get(i).get(0).equals(again.get(i).get(0)))
                .boxed())
        .min(Integer::compare)
        .map(chain.resolved::place);
  }

  private static List<List<String>> of(ReferenceChain chain) {
    StepValues run = new StepValues(chain);
    try {
      run.runSteps();
    } catch (Exception e) {
      // The user's chain may never run this step on these rows. Earlier steps keep their values.
    }
    return run.values;
  }

  private void runSteps() {
    int calls = 0;
    for (int next = 0; next < resolved.steps().size(); ) {
      Step step = resolved.steps().get(next);
      if (!step.isPlain()
          || step.is(Trait.OPAQUE)
          || step.is(Trait.GENERATOR)
          || calls++ == CALLS_PER_JOB) {
        sumCopies(next);
        calls = 1;
      }
      int end = chain.endOfBatch(frame, next, ReferenceChain.BATCH_LIMIT);
      frame = chain.call(frame, next, end);
      if (step.isPlain()) {
        copy(next, end);
      } else {
        frame = ReferenceChain.stored(frame);
        values.add(
            checksums(frame, resolved.unstableAfter.getOrDefault(next, Collections.emptySet())));
      }
      next = end;
    }
    sumCopies(resolved.steps().size());
  }

  private void copy(int from, int to) {
    List<Column> columns = new ArrayList<>(Collections.singleton(col("*")));
    for (int i = from; i < to; i++) {
      if (resolved.isUsed(i) && !resolved.unstableAfter.containsKey(i)) {
        columns.add(Names.column(resolved.steps().get(i).column).as(COPY + i));
        copied.add(i);
      }
    }
    frame = frame.select(columns.toArray(new Column[0]));
  }

  /** Records the steps up to {@code end}, and removes their copies from the frame. */
  private void sumCopies(int end) {
    if (values.size() == end) {
      return;
    }
    frame = ReferenceChain.stored(frame);
    String[] names = copied.stream().map(i -> COPY + i).toArray(String[]::new);
    Dataset<Row> copies =
        frame.select(Arrays.stream(names).map(Names::column).toArray(Column[]::new));
    List<String> sums = checksums(copies, Collections.emptySet());
    while (values.size() < end) {
      int copy = copied.indexOf(values.size());
      values.add(copy < 0 ? sums.subList(0, 1) : Arrays.asList(sums.get(0), sums.get(copy + 1)));
    }
    frame = frame.drop(names);
    copied.clear();
  }

  /** The number of rows, then each column's name, type and sum of hashes. */
  private static List<String> checksums(Dataset<Row> frame, Set<String> unstable) {
    StructField[] fields = frame.schema().fields();
    long[] sums =
        Catalyst.rows(frame)
            .aggregate(new long[fields.length + 1], StepValues::addRow, StepValues::add);
    List<String> checksums = new ArrayList<>();
    checksums.add(sums[0] + " rows");
    for (int i = 0; i < fields.length; i++) {
      String name = fields[i].name();
      String type = fields[i].dataType().catalogString();
      checksums.add(name + " " + type + " " + (unstable.contains(name) ? VARIES : sums[i + 1]));
    }
    return checksums;
  }

  private static long[] addRow(long[] sums, Row row) {
    sums[0]++;
    for (int i = 0; i < row.length(); i++) {
      // Mixed, because the hash codes of similar texts would cancel in a sum.
      sums[i + 1] += new SplittableRandom(Answer.canonical(row.get(i)).hashCode()).nextLong();
    }
    return sums;
  }

  private static long[] add(long[] sums, long[] more) {
    Arrays.setAll(sums, i -> sums[i] + more[i]);
    return sums;
  }
}
