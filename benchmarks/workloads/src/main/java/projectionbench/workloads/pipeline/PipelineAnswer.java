package projectionbench.workloads.pipeline;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.StepFailure;

/**
 * What a user's chain gives. Ties, limits and sums of doubles depend on the order of rows, which
 * Spark leaves open, so the chain runs in several orders to find the columns that vary.
 */
public final class PipelineAnswer {
  private final ReferenceChain chain;
  private final Dataset<Row> result;
  private final List<Dataset<Row>> inOtherOrders = new ArrayList<>();
  private final Set<String> unchecked;

  private PipelineAnswer(ReferenceChain chain) {
    this.chain = chain;
    result = chain.result();
    unchecked = new HashSet<>(chain.resolved.unstableColumns());
    for (ReferenceChain other : chain.inOtherOrders()) {
      try {
        inOtherOrders.add(other.result());
      } catch (StepFailure e) {
        // In this order a step met rows that the user's chain filters out first.
      }
    }
  }

  /** Throws {@link Refusal#badInput} if even the number of rows varies. */
  public static Answer of(Dataset<Row> input, ResolvedSteps resolved) {
    return new PipelineAnswer(new ReferenceChain(input, resolved)).answer();
  }

  private Answer answer() {
    if (!inOtherOrders.isEmpty() && !agreeInEveryOrder()) {
      List<String> suspects = new ArrayList<>(chain.resolved.columnsThatMayVary());
      unchecked.addAll(suspects);
      if (!agreeInEveryOrder()) {
        throw Refusal.badInput(
            StepValues.firstWithVaryingRowCount(chain).orElse("the pipeline")
                + " gives other rows on each run, so no rewrite can be checked against it. Choose"
                + " rows by their values: use hash(id) in place of rand(), and give ORDER BY a"
                + " unique key");
      }
      checkThoseThatAgree(suspects);
    }
    return Answer.of(result, unchecked);
  }

  /** Compares whole rows, because a column can hold the same values but in other rows. */
  private void checkThoseThatAgree(List<String> suspects) {
    suspects.forEach(unchecked::remove);
    if (!agreeInEveryOrder()) {
      unchecked.addAll(suspects);
      if (suspects.size() > 1) {
        checkThoseThatAgree(suspects.subList(0, suspects.size() / 2));
        checkThoseThatAgree(suspects.subList(suspects.size() / 2, suspects.size()));
      }
    }
  }

  private boolean agreeInEveryOrder() {
    String expected = Answer.of(result, unchecked).fingerprint();
    return inOtherOrders.stream()
        .allMatch(other -> Answer.of(other, unchecked).fingerprint().equals(expected));
  }
}
