package projectionbench.harness.present.chart;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.GroupChange;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.analyse.Verdict;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Params;
import projectionbench.harness.model.Plan;
import projectionbench.harness.present.draw.RowPlot;
import projectionbench.harness.present.draw.Scale;
import projectionbench.harness.present.draw.Style;
import projectionbench.harness.present.text.Captions;
import projectionbench.harness.present.text.ComparisonTables;
import projectionbench.harness.present.text.Text;

/** The ratios of a comparison, with their intervals. */
public final class RatioCharts {
  private static final int ROWS = 14;

  private RatioCharts() {}

  /** Empty if the sides have no times to compare, or for the single cell of a bisection. */
  public static List<Chart> of(Comparison comparison) {
    List<Chart> charts = new ArrayList<>();
    boolean bisect = comparison.baseline().run().plan().purpose() == Plan.Purpose.BISECT;
    if (comparison.changes().size() > (bisect ? 1 : 0)
        && comparison.sides().whyNoTimes().isEmpty()) {
      charts.add(cells(comparison));
    }
    if (comparison.groups(GroupChange.Kind.WORKLOAD).size() > 1) {
      charts.add(means(comparison));
    }
    return charts;
  }

  private static Chart cells(Comparison comparison) {
    List<Change> shown = shown(comparison.changes());
    List<RowPlot.Row> rows = new ArrayList<>();
    for (Change change : shown) {
      Estimate ratio = change.ratio();
      String name = shortName(change.benchCase(), comparison.changes());
      rows.add(
          ratio == null || change.answersDiffer()
              ? new RowPlot.Row(name, List.of(), change.verdict() + ": " + whatHappened(change))
              : row(name, ratio, change.verdict()));
    }
    String which =
        shown.size() == comparison.changes().size()
            ? "Every cell."
            : "%s of %s cells: the largest changes, regressions first."
                .formatted(shown.size(), comparison.changes().size());
    return chart(
        comparison,
        "ratios",
        ComparisonTables.title(comparison) + ": " + ComparisonTables.counts(comparison),
        which,
        shown.stream().flatMap(change -> Stream.ofNullable(change.ratio())).toList(),
        rows);
  }

  /** Picks from each verdict in turn, so that many improvements cannot hide a regression. */
  private static List<Change> shown(List<Change> changes) {
    Map<Verdict, Integer> seen = new HashMap<>();
    int[] turns = new int[changes.size()];
    for (int i = 0; i < turns.length; i++) {
      Verdict verdict = changes.get(i).verdict();
      turns[i] = seen.merge(verdict, 1, Integer::sum) + (verdict.isProven() ? 0 : ROWS);
    }
    return IntStream.range(0, turns.length)
        .boxed()
        .sorted(Comparator.comparingInt(i -> turns[i]))
        .limit(ROWS)
        .sorted()
        .map(changes::get)
        .toList();
  }

  private static String whatHappened(Change change) {
    return change.answersDiffer()
        ? "answers differ"
        : "was " + change.baseline().status() + ", now " + change.candidate().status();
  }

  /** Names the case without the axes that have one value throughout its workload. */
  private static String shortName(Case benchCase, List<Change> changes) {
    Params varying = benchCase.params();
    for (var axis : benchCase.params().values().entrySet()) {
      if (changes.stream()
          .map(Change::benchCase)
          .filter(other -> other.workload().equals(benchCase.workload()))
          .allMatch(other -> axis.getValue().equals(other.params().values().get(axis.getKey())))) {
        varying = varying.without(axis.getKey());
      }
    }
    return (varying.values().isEmpty() ? benchCase : benchCase.at(varying)).toString();
  }

  private static Chart means(Comparison comparison) {
    List<GroupChange> workloads = comparison.groups(GroupChange.Kind.WORKLOAD);
    List<Estimate> means = workloads.stream().map(each -> each.ratio().estimate()).toList();
    DoubleSummaryStatistics range = means.stream().mapToDouble(Estimate::value).summaryStatistics();
    long oneSided =
        comparison.changes().stream()
            .filter(it -> it.baseline().ok() != it.candidate().ok())
            .count();
    return chart(
        comparison,
        "means",
        "By workload, %s took %s to %s as long as %s"
            .formatted(
                comparison.candidate(),
                Text.times(range.getMin()),
                Text.times(range.getMax()),
                comparison.baseline()),
        "Geometric means of cells that work on both sides"
            + (oneSided == 0 ? "." : ", leaving out " + oneSided + " that broke or were fixed."),
        means,
        workloads.stream()
            .map(each -> row(each.name(), each.ratio().estimate(), each.ratio().verdict()))
            .toList());
  }

  private static RowPlot.Row row(String name, Estimate ratio, Verdict verdict) {
    Style style = Styles.of(verdict);
    return new RowPlot.Row(
        name,
        List.of(new RowPlot.Whisker(ratio, style.color()), new RowPlot.Mark(ratio.value(), style)),
        verdict + ", " + Text.times(ratio));
  }

  private static Chart chart(
      Comparison comparison,
      String kind,
      String title,
      String which,
      List<Estimate> ratios,
      List<RowPlot.Row> rows) {
    List<Result> cells =
        comparison.changes().stream()
            .flatMap(it -> Stream.of(it.baseline(), it.candidate()))
            .toList();
    DoubleStream extent = ratios.stream().flatMapToDouble(Scale::extent);
    return new Chart(
        Chart.name(kind, comparison.baseline().name(), "to", comparison.candidate().name()),
        title,
        Text.join(
            " ",
            "Time on %s divided by time on %s."
                .formatted(comparison.candidate(), comparison.baseline()),
            which,
            Captions.whiskers(cells),
            ComparisonTables.sameMachine(comparison) ? "" : "The machines differ too."),
        Captions.of(List.of(comparison.baseline(), comparison.candidate()), cells),
        new RowPlot(
            Scale.log(
                "left of 1× is faster, right is slower",
                DoubleStream.concat(DoubleStream.of(1), extent),
                Text::roundTimes),
            rows,
            Map.of(),
            true));
  }
}
