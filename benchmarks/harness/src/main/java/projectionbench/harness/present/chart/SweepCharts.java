package projectionbench.harness.present.chart;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.Growth;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.analyse.Series;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.present.draw.LinePlot;
import projectionbench.harness.present.draw.Style;
import projectionbench.harness.present.text.Captions;
import projectionbench.harness.present.text.Findings;
import projectionbench.harness.present.text.Text;
import projectionbench.harness.store.Status;

/** Charts of a workload's strategies as a size grows. */
final class SweepCharts {
  private SweepCharts() {}

  /**
   * A chart for each sweep. Further sweeps of one axis add their choices, such as sum, to its name.
   */
  static List<Chart> scaling(Slice slice, String suffix) {
    Set<String> seen = new HashSet<>();
    List<Chart> charts = new ArrayList<>();
    for (Slice.Sweep sweep : slice.sweeps()) {
      String words = seen.add(sweep.axis()) ? "" : String.join("-", slice.words(sweep.fixed()));
      List<LinePlot.Line> lines =
          sweep.lines().stream()
              .map(line -> Lines.growth(line.benchCase().strategy(), style(slice, line), line))
              .toList();
      charts.add(
          Chart.of(
              slice,
              Chart.name("scaling", slice.workload().name(), sweep.axis(), words, suffix),
              scalingTitle(slice, sweep, charts.size() == sweepThroughAdvice(slice)),
              Text.named(slice.workload(), sweep.fixed())
                  + ": time per call, log axes. "
                  + Lines.key(sweep.lines()),
              sweep.results(),
              new LinePlot(
                  Lines.sizes(sweep.axis(), sweep.results()), Text::duration, lines, false)));
    }
    return charts;
  }

  /** The index of the slice's first sweep that includes the size of the advice, or -1. */
  static int sweepThroughAdvice(Slice slice) {
    return slice.sweeps().stream()
        .map(sweep -> sweep.fixed().equals(slice.headline().without(sweep.axis())))
        .toList()
        .indexOf(true);
  }

  /**
   * Describes the largest size of a strategy that grows exponentially, or else of the usual one.
   * The chart that follows the advice starts with the advice's size instead, so that their figures
   * match.
   */
  private static String scalingTitle(Slice slice, Slice.Sweep sweep, boolean followsAdvice) {
    Predicate<Series> exponential = line -> line.growth().model() == Growth.Model.EXPONENTIAL;
    Series lead =
        Collections.min(
            sweep.lines(),
            Comparator.comparing((Series line) -> !exponential.test(line))
                .thenComparing(line -> line.points().get(0).status() == Status.UNSUPPORTED));
    Result last = lead.firstFailure().or(lead::largestWorking).orElseThrow();
    List<Result> leadFirst =
        slice.at(last.benchCase().params()).stream()
            .sorted(Comparator.comparing(cell -> !cell.cell().equals(last.cell())))
            .toList();
    String size = Text.size(sweep.axis(), lead.sizeOf(last));
    boolean aboutLead = followsAdvice || exponential.test(lead) || !last.ok();
    String finding =
        Findings.contrast(aboutLead ? leadFirst : slowestFirst(leadFirst), slice.advised());
    String name = lead.benchCase().strategy();
    if (followsAdvice && !last.benchCase().params().equals(slice.headline())) {
      String beyond =
          Text.join(
              " and ",
              exponential.test(lead) ? "grows exponentially" : "",
              last.ok() ? "" : Text.outcome(last.status()) + " at " + size);
      return "At %s, %s%s"
          .formatted(
              Text.size(sweep.axis(), slice.headline().size(sweep.axis())),
              Findings.contrast(slice.at(slice.headline()), slice.advised()),
              beyond.isEmpty() ? "" : "; " + name + " " + beyond);
    }
    return exponential.test(lead)
        ? "%s grows exponentially: at %s, %s"
            .formatted(name, size, finding.replaceFirst("^" + Pattern.quote(name) + " ", "it "))
        : "At " + size + ", " + finding;
  }

  /** A failure counts as slowest. */
  static List<Result> slowestFirst(List<Result> cells) {
    return cells.stream()
        .sorted(Comparator.comparingDouble(cell -> cell.ok() ? -cell.millis() : -Double.MAX_VALUE))
        .toList();
  }

  /** Empty unless the usual way and another both worked somewhere along the longest sweep. */
  static Optional<Chart> speedUp(Slice slice) {
    return slice.sweeps().stream().findFirst().flatMap(sweep -> speedUp(slice, sweep));
  }

  private static Optional<Chart> speedUp(Slice slice, Slice.Sweep sweep) {
    ToDoubleFunction<Result> x = result -> Lines.x(sweep.axis(), result);
    Function<Result, Optional<Estimate>> gain =
        result ->
            slice
                .at(result.benchCase().params(), slice.usual())
                .filter(usual -> usual.ok() && result.ok() && !usual.cell().equals(result.cell()))
                .map(usual -> usual.measured().over(result.measured()));
    List<LinePlot.Line> lines = new ArrayList<>();
    for (Series series : sweep.lines()) {
      boolean usual = series.benchCase().strategy().equals(slice.usual());
      List<LinePlot.Point> points = new ArrayList<>();
      for (Result result : series.points()) {
        double at = x.applyAsDouble(result);
        LinePlot.Point gap = LinePlot.Point.gap(at, result.ok() ? "" : result.status().toString());
        points.add(gain.apply(result).map(it -> new LinePlot.Point(at, it, "")).orElse(gap));
      }
      if (!usual || !series.points().stream().allMatch(Result::ok)) {
        lines.add(
            new LinePlot.Line(
                series.benchCase().strategy(), "", style(slice, series), points, null));
      }
    }
    // The title quotes the largest size, because the largest of many noisy gains is too high.
    return sweep.results().stream()
        .filter(result -> gain.apply(result).isPresent())
        .max(
            Comparator.comparingDouble(x)
                .thenComparing(result -> result.benchCase().strategy().equals(slice.advised()))
                .thenComparingDouble(result -> -result.millis()))
        .map(lead ->
            Chart.of(
                slice,
                Chart.name("speedup", slice.workload().name()),
                "At %s, %s"
                    .formatted(
                        Text.size(sweep.axis(), lead.benchCase().params().size(sweep.axis())),
                        Findings.gain(
                            lead.benchCase().strategy(),
                            gain.apply(lead).orElseThrow(),
                            slice.usual())),
                "%s: speed-up over %s, log axes. Above 1× is faster. %s"
                    .formatted(
                        Text.named(slice.workload(), sweep.fixed()),
                        slice.usual(),
                        Captions.whiskers(sweep.results())),
                sweep.results(),
                new LinePlot(
                    Lines.sizes(sweep.axis(), sweep.results()), Text::roundTimes, lines, true)));
  }

  private static Style style(Slice slice, Series series) {
    return Styles.of(slice.workload(), series.benchCase().strategy());
  }
}
