package projectionbench.harness.present.text;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.Gate;
import projectionbench.harness.analyse.GroupChange;
import projectionbench.harness.analyse.Ratio;
import projectionbench.harness.analyse.Series;
import projectionbench.harness.analyse.Side;
import projectionbench.harness.analyse.Verdict;
import projectionbench.harness.model.Case;
import projectionbench.harness.store.Manifest;
import projectionbench.workloads.protocol.Metric;

/** What changed between two sides, as tables. */
public final class ComparisonTables {
  /** A smaller change in allocation or plan size is not mentioned. */
  private static final double WORTH_A_MENTION = Math.log(1.05);

  private ComparisonTables() {}

  public static String title(Comparison comparison) {
    return comparison.candidate() + " against " + comparison.baseline();
  }

  /** Such as {@code 1 broke, 3 slower (40 ms in total), 40 same}. */
  public static String counts(Comparison comparison) {
    if (!comparison.sides().whyNoTimes().isEmpty()) {
      return "times not compared";
    } else if (comparison.changes().isEmpty()) {
      return "no cell in common";
    }
    return Stream.of(Verdict.values())
        .filter(verdict -> comparison.count(verdict) > 0)
        .map(verdict -> formatCount(comparison, verdict))
        .collect(joining(", "));
  }

  private static String formatCount(Comparison comparison, Verdict verdict) {
    String count = comparison.count(verdict) + " " + verdict;
    return verdict == Verdict.SLOWER || verdict == Verdict.FASTER
        ? count + " (" + new TimeChanges(comparison, verdict).formatTotal() + " in total)"
        : count;
  }

  public static List<String> notes(Comparison comparison) {
    List<String> notes = new ArrayList<>();
    notes.add(
        "Each ratio is %s divided by %s%s. A change under %s is not reported."
            .formatted(
                comparison.candidate(),
                comparison.baseline(),
                comparison.sides().whyNoTimes().isEmpty() ? ", with 95% intervals" : "",
                Text.percent(comparison.threshold())));
    if (!sameMachine(comparison)) {
      notes.add(
          "The two sides ran on different machines, so the ratios also reflect the hardware.");
    }
    Stream.of(comparison.baseline(), comparison.candidate())
        .forEach(side -> RunTables.unknownSettings(side).ifPresent(notes::add));
    return notes;
  }

  public static boolean sameMachine(Comparison comparison) {
    Manifest before = comparison.baseline().run().manifest();
    Manifest after = comparison.candidate().run().manifest();
    return comparison.changes().stream()
        .map(change -> change.benchCase().workload())
        .allMatch(workload -> before.machineOf(workload).equals(after.machineOf(workload)));
  }

  /** Regressions first. No list of cells has more than {@code rows} rows. */
  public static List<Table> of(Comparison comparison, int rows) {
    BiFunction<String, Predicate<Change>, Table> cells =
        (title, wanted) -> changes(title, comparison, wanted).first(rows, "comparison.csv");
    boolean timed = comparison.sides().whyNoTimes().isEmpty();
    Predicate<Change> inconclusive = it -> timed && it.verdict() == Verdict.INCONCLUSIVE;
    Set<Verdict> better = Set.of(Verdict.FIXED, Verdict.FASTER);
    return Table.filled(
        cells.apply("Regressions", it -> it.verdict().isRegression()),
        larger(comparison).first(rows, "comparison.csv"),
        cells.apply("Improvements", it -> better.contains(it.verdict())),
        changes("Inconclusive", comparison, inconclusive).first(rows / 3, "comparison.csv"),
        groups(
            "Workloads, as geometric means of the cells that work on both sides",
            comparison.groups(GroupChange.Kind.WORKLOAD).stream(),
            comparison.threshold()),
        groups(
                "Sweeps that changed",
                comparison.groups(GroupChange.Kind.SWEEP).stream()
                    .filter(sweep -> sweep.ratio().verdict().isProven()),
                comparison.threshold())
            .first(rows, "groups.csv"),
        Table.of(
            "Changes in growth",
            "sweep|along|before|after",
            comparison.growthChanges().stream().map(it -> growth(it.baseline(), it.candidate()))),
        Table.of(
            "What else differs",
            "what|before|after",
            comparison.differences().stream()
                .map(each -> Table.Row.of(each.what(), each.baseline(), each.candidate()))),
        onlyIn(comparison.baseline(), comparison.onlyInBaseline(), rows),
        onlyIn(comparison.candidate(), comparison.onlyInCandidate(), rows));
  }

  private static Table.Row growth(Series before, Series after) {
    return Table.Row.of(
        before.benchCase(),
        before.axis(),
        Text.growth(before.growth()),
        Text.growth(after.growth()));
  }

  private static Table larger(Comparison comparison) {
    return Table.of(
        "More allocation or a larger plan, but not proven slower",
        "case|allocation|plan size",
        comparison.changes().stream()
            .filter(change -> !change.verdict().isRegression())
            .filter(change -> change.verdict(Gate.STEADY).isRegression())
            .sorted(Comparator.comparingDouble(ComparisonTables::findLargestSteadyRatio).reversed())
            .map(it ->
                Table.Row.of(
                        it.benchCase(),
                        bare(it, Metric.ALLOC),
                        bare(it, Metric.OPTIMIZED_EXPRESSIONS))
                    .with(PlanText.of(comparison, it))));
  }

  private static double findLargestSteadyRatio(Change change) {
    return Gate.STEADY.metrics().stream()
        .flatMap(metric -> Stream.ofNullable(change.ratio(metric)))
        .mapToDouble(Estimate::value)
        .max()
        .orElse(1);
  }

  private static String bare(Change change, Metric metric) {
    Estimate ratio = change.ratio(metric);
    return ratio == null ? "-" : Text.times(ratio.value());
  }

  private static Table groups(String title, Stream<GroupChange> groups, double threshold) {
    return Table.of(
        title,
        "verdict|of|cells|ratio (95%)",
        groups
            .sorted(GroupChange.WORST_FIRST)
            .map(it ->
                Table.Row.of(
                        it.ratio().verdict(),
                        it.name(),
                        it.cases().size(),
                        Text.times(it.ratio().estimate()))
                    .with(whyNotProven(it.ratio(), threshold))));
  }

  private static Table onlyIn(Side side, List<Case> cases, int rows) {
    Stream<Table.Row> all = cases.stream().map(Table.Row::of);
    return Table.of("Only in " + side, "case", all).first(rows / 3, "that run's summary.csv");
  }

  private static Table changes(String title, Comparison comparison, Predicate<Change> wanted) {
    return Table.of(
        title,
        "verdict|case|before|after|ratio (95%)",
        comparison.changes().stream().filter(wanted).map(it -> row(comparison, it)));
  }

  /** Explains a verdict of same or inconclusive whose interval excludes 1. Empty for any other. */
  public static String whyNotProven(@Nullable Ratio ratio, double threshold) {
    if (ratio == null
        || ratio.verdict().isProven()
        || !ratio.estimate().hasInterval()
        || ratio.estimate().contains(1)) {
      return "";
    }
    if (Math.abs(Math.log(ratio.estimate().value())) > Math.log1p(threshold)) {
      return "the interval excludes 1, but too narrowly to rule out chance among this many comparisons";
    }
    return "the interval excludes 1, but the change is under the %s threshold%s"
        .formatted(
            Text.percent(threshold),
            ratio.verdict() == Verdict.SAME ? "" : ", and a larger one is not ruled out");
  }

  private static Table.Row row(Comparison comparison, Change change) {
    Estimate ratio = change.ratio();
    boolean moved = change.verdict() == Verdict.SLOWER || change.verdict() == Verdict.FASTER;
    return Table.Row.of(
            change.verdict(),
            change.benchCase(),
            Text.timeOrStatus(change.baseline()),
            Text.timeOrStatus(change.candidate()),
            ratio == null ? "-" : Text.times(ratio))
        .with(change.verdict().isRegression() ? PlanText.of(comparison, change) : List.of())
        .with(
            Text.join(
                "; ",
                change.note(),
                whyNotProven(change.ratios().get(Metric.TIME), comparison.threshold()),
                forksNeeded(change.forksNeeded()),
                mention("allocation ", change.ratio(Metric.ALLOC)),
                mention("plan size ", change.ratio(Metric.OPTIMIZED_EXPRESSIONS)),
                moved ? Causes.of(change) : ""));
  }

  private static String forksNeeded(int forks) {
    return forks == 0 ? "" : "needs " + (forks < 100 ? "about " : "at least ") + forks + " forks";
  }

  private static String mention(String what, @Nullable Estimate ratio) {
    return ratio == null || Math.abs(Math.log(ratio.value())) < WORTH_A_MENTION
        ? ""
        : what + Text.times(ratio.value());
  }
}
