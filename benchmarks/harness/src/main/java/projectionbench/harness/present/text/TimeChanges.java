package projectionbench.harness.present.text;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.GroupChange;
import projectionbench.harness.analyse.Verdict;

/** The cells of a comparison that are proven slower, or proven faster, weighed by their time. */
final class TimeChanges {
  private final Comparison comparison;
  private final Verdict verdict;

  /** Largest absolute change first. */
  private final List<Change> cells;

  /** {@code verdict} is SLOWER or FASTER. */
  TimeChanges(Comparison comparison, Verdict verdict) {
    this.comparison = comparison;
    this.verdict = verdict;
    cells =
        comparison.filterChanges(change -> change.verdict() == verdict).stream()
            .sorted(Comparator.comparingDouble(TimeChanges::computeMillis).reversed())
            .toList();
  }

  /** Returns the largest gain and the largest loss, the larger first; empty if there is neither. */
  static String describeLargest(Comparison comparison) {
    String largest =
        Stream.of(Verdict.SLOWER, Verdict.FASTER)
            .map(verdict -> new TimeChanges(comparison, verdict))
            .filter(changes -> !changes.cells.isEmpty())
            .sorted(Comparator.comparingDouble(changes -> -computeMillis(changes.cells.getFirst())))
            .map(TimeChanges::describeFirstCell)
            .collect(joining(", and "));
    return largest.isEmpty() ? "" : "Per call, " + largest + ".";
  }

  private String describeFirstCell() {
    Change cell = cells.getFirst();
    return "the largest proven %s is %s (%s, from %s to %s)"
        .formatted(
            verdict == Verdict.SLOWER ? "loss" : "gain",
            Text.duration(computeMillis(cell)),
            cell.benchCase().toString().strip(),
            Text.duration(cell.baseline().millis()),
            Text.duration(cell.candidate().millis()));
  }

  /** Returns the sum over one call of each cell. */
  String formatTotal() {
    return Text.duration(cells.stream().mapToDouble(TimeChanges::computeMillis).sum());
  }

  /** Returns the sentences on cells and on means; empty if neither changed. */
  String describe() {
    String label = verdict == Verdict.SLOWER ? "Slower" : "Faster";
    // A sweep's mean can be proven to change although each of its cells is too noisy.
    List<String> means =
        comparison.groups().stream()
            .filter(group -> group.ratio().verdict() == verdict)
            .filter(group -> group.kind() == GroupChange.Kind.WORKLOAD || cells.isEmpty())
            .sorted(GroupChange.WORST_FIRST)
            .map(group ->
                group.name() + " " + Text.times(toFactor(group.ratio().estimate().value())))
            .toList();
    return Text.join(
        " ",
        cells.isEmpty() ? "" : label + " in " + describeCells() + ".",
        means.isEmpty() ? "" : label + " on average: " + CellLists.abbreviate(means) + ".");
  }

  private String describeCells() {
    double medianMillis =
        StatUtils.percentile(cells.stream().mapToDouble(TimeChanges::computeMillis).toArray(), 50);
    String totals =
        cells.size() == 1
            ? ""
            : ", by a median of %s and %s in total"
                .formatted(Text.duration(medianMillis), formatTotal());
    return Text.count(cells.size(), "cell")
        + totals
        + ": "
        + CellLists.listByStrategy(cells, TimeChanges::describeStrategy);
  }

  private static String describeStrategy(List<Change> cells) {
    DoubleSummaryStatistics factors =
        cells.stream().mapToDouble(cell -> toFactor(Math.exp(cell.logRatio()))).summaryStatistics();
    return "by %s%s (%s, %s)"
        .formatted(
            cells.size() == 1 ? "" : "up to ",
            Text.duration(computeMillis(cells.getFirst())),
            Stream.of(factors.getMin(), factors.getMax())
                .map(Text::times)
                .distinct()
                .collect(joining(" to ")),
            Causes.summarize(cells));
  }

  private static double computeMillis(Change cell) {
    return Math.abs(cell.deltaMillis());
  }

  private static double toFactor(double ratio) {
    return Math.max(ratio, 1 / ratio);
  }
}
