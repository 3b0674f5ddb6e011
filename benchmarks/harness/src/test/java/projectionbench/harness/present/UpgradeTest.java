package projectionbench.harness.present;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.Ratio;
import projectionbench.harness.analyse.Verdict;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.present.text.ComparisonTables;
import projectionbench.harness.present.text.Conclusion;
import projectionbench.harness.present.text.ReleaseHistory;
import projectionbench.harness.store.Status;

/** What a reader is told who must decide on an upgrade. */
class UpgradeTest {
  private final Synthetic run = new Synthetic().workload("job", "chain select", "columns=10");

  private static boolean isSelect(Cell cell) {
    return cell.benchCase().strategy().equals("select");
  }

  /** The chain always takes 100 ms, and select takes the given time on each runtime. */
  private List<Comparison> compared(double... select) {
    run.noise = 0.001;
    run.millis = cell -> isSelect(cell) ? select[run.runtimes.indexOf(cell.runtime())] : 100;
    return run.analysis().comparisons(Verdict.DEFAULT_THRESHOLD);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          50  | 20  | No recommendation changed.
          200 | 50  | Recommendations changed: job from chain to select (chain takes 100 ms and select takes 50 ms at 10 columns).
          102 | 98  | Recommendations that differ, though noise may be the cause: job from chain to select.
          """)
  void aRecommendationChangesOnlyWithEvidence(double before, double after, String line) {
    run.on("3.5.10", "4.3.0");
    assertThat(Conclusion.of(compared(before, after).get(0))).last().isEqualTo(line);
  }

  @Test
  void eachChangeIsPutDownToTheReleaseThatMadeIt() {
    run.on("3.3.4", "3.4.4", "3.5.10", "4.0.5");
    run.status =
        cell ->
            isSelect(cell) && cell.runtime().spark().equals("3.3.4")
                ? Status.UNSUPPORTED
                : Status.OK;
    List<Comparison> comparisons = compared(20, 20, 20, 60);

    assertThat(ReleaseHistory.of(comparisons))
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .startsWith(
                        "3.4.4 against 3.3.4: Answers are the same. Now works in 1 cell: job/select.")
                    .contains("job from chain to select (select now works"),
            line ->
                assertThat(line)
                    .isEqualTo("3.5.10 against 3.4.4: Answers are the same. No change is proven."),
            line ->
                assertThat(line)
                    .startsWith(
                        "4.0.5 against 3.5.10: Answers are the same. Slower in 1 cell: job/select by 40 ms (3"));
    assertThat(Terminal.comparison(comparisons)).startsWith("What each release changed");
  }

  @Test
  void aSettingIsNotBlamedOnARelease() {
    run.runtimes =
        List.of("3.5.10", "4.0.5", "4.3.0").stream()
            .flatMap(
                spark -> List.of(new RuntimeId(spark, ""), new RuntimeId(spark, "slow")).stream())
            .toList();
    assertThat(ReleaseHistory.of(compared(20, 60, 20, 60, 20, 60)))
        .hasSize(4)
        .allMatch(line -> line.endsWith("No change is proven."));
    run.on("3.5.10", "4.3.0");
    assertThat(ReleaseHistory.of(compared(20, 60))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SAME         | 1.05 | 1.02 | 1.08 | .*under the 10% threshold
          INCONCLUSIVE | 1.09 | 1.01 | 1.22 | .*threshold, and a larger one is not ruled out
          INCONCLUSIVE | 0.81 | 0.66 | 0.98 | .*chance among this many comparisons
          INCONCLUSIVE | 1.20 | 0.90 | 1.60 | ''
          SLOWER       | 1.50 | 1.40 | 1.60 | ''
          """)
  void aVerdictThatSeemsToContradictItsIntervalIsExplained(
      Verdict verdict, double value, double low, double high, String explanation) {
    Ratio ratio = new Ratio(new Estimate(value, low, high), verdict);
    assertThat(ComparisonTables.whyNotProven(ratio, 0.1)).matches(explanation);
  }
}
