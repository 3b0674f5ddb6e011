package projectionbench.harness.analyse;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import projectionbench.harness.stats.Thresholds;
import projectionbench.harness.store.Status;
import projectionbench.workloads.protocol.Metric;

/**
 * Whether comparisons pass a gate. They pass only if their answers were compared and a large
 * slow-down is ruled out.
 *
 * @param wrongAnswers on either side, whatever the other side did
 * @param measured cells that work on both sides, the one that may be worst first
 * @param unverified measured cells whose answers could not be compared, unless changes are accepted
 * @param unmeasured how many other cells either side has
 */
public record GateResult(
    Gate gate,
    double threshold,
    List<Result> wrongAnswers,
    List<Change> regressions,
    List<GroupChange> groupRegressions,
    List<Change> measured,
    List<Change> unverified,
    long unmeasured,
    boolean finished) {

  /** The gate's answer. */
  public enum Outcome {
    PASSED,
    FAILED,
    UNDECIDED
  }

  /** Takes at least one comparison. */
  public static GateResult of(Gate gate, List<Comparison> comparisons) {
    List<Side> sides =
        comparisons.stream().flatMap(it -> Stream.of(it.baseline(), it.candidate())).toList();
    List<Change> changes = comparisons.stream().flatMap(it -> it.changes().stream()).toList();
    List<Change> measured =
        changes.stream()
            .filter(Change::bothOk)
            .sorted(Comparator.comparingDouble(gate::atMost).reversed())
            .toList();
    long oneSided =
        comparisons.stream()
            .mapToLong(it -> it.onlyInBaseline().size() + it.onlyInCandidate().size())
            .sum();
    return new GateResult(
        gate,
        comparisons.getFirst().threshold(),
        sides.stream()
            .flatMap(side -> side.results().values().stream())
            .filter(result -> result.status() == Status.WRONG_RESULT)
            .distinct()
            .toList(),
        changes.stream().filter(change -> change.verdict(gate).isRegression()).toList(),
        comparisons.stream()
            .flatMap(it -> it.groups().stream())
            .filter(group -> gate.metrics().contains(Metric.TIME))
            .filter(group -> group.ratio().verdict().isRegression())
            .toList(),
        measured,
        comparisons.stream()
            .filter(it -> !it.sides().acceptsChangedAnswers())
            .flatMap(it -> it.filterChanges(Change::bothOk).stream())
            .filter(it ->
                it.answers() == AnswerOutcome.INPUT_CHANGED
                    || it.answers() == AnswerOutcome.UNKNOWN)
            .toList(),
        changes.size() - measured.size() + oneSided,
        sides.stream().allMatch(side -> side.run().manifest().learned().finished()));
  }

  /** A pass needs every measured cell to be shown better than this ratio. */
  public double mustRuleOut() {
    return Thresholds.mustRuleOut(threshold);
  }

  /** Whether only more measurements could bound the costs. */
  public boolean lacksMeasurements() {
    return !finished || measured.isEmpty() || !inDoubt().isEmpty();
  }

  /** Cells for which a large slow-down is not ruled out. */
  public List<Change> inDoubt() {
    return measured.stream().filter(change -> gate.atMost(change) >= mustRuleOut()).toList();
  }

  public Outcome outcome() {
    if (!wrongAnswers.isEmpty() || !regressions.isEmpty() || !groupRegressions.isEmpty()) {
      return Outcome.FAILED;
    }
    return lacksMeasurements() || !unverified.isEmpty() ? Outcome.UNDECIDED : Outcome.PASSED;
  }
}
