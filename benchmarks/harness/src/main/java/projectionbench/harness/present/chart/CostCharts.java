package projectionbench.harness.present.chart;

import java.awt.Color;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.Measurement;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.model.Workload;
import projectionbench.harness.present.draw.RowPlot;
import projectionbench.harness.present.draw.Scale;
import projectionbench.harness.present.draw.Theme;
import projectionbench.harness.present.text.Captions;
import projectionbench.harness.present.text.Text;
import projectionbench.workloads.protocol.Metric;

/** Where each strategy's time and memory go, at the size that the advice is given at. */
final class CostCharts {
  private CostCharts() {}

  static Chart phases(Slice slice) {
    List<Result> cells = slice.at(slice.headline());
    Optional<Result> slowest =
        cells.stream().filter(Result::ok).max(Comparator.comparingDouble(Result::millis));
    Map<String, Color> legend = new LinkedHashMap<>();
    cells.stream()
        .filter(Result::ok)
        .flatMap(cell -> cell.measured().phases().stream())
        .forEach(phase -> legend.put(phase.label(), Styles.of(phase)));
    return Chart.of(
        slice,
        Chart.name("phases", slice.workload().name()),
        slowest
            .map(cell ->
                "%s spends %s of its %s in the %s phase"
                    .formatted(
                        cell.benchCase().strategy(),
                        share(cell),
                        Text.timeOrStatus(cell),
                        longest(cell).label()))
            .orElse("No strategy worked"),
        Text.named(slice.workload(), slice.headline())
            + ": time per call. Build includes Spark's eager analysis. "
            + Captions.whiskers(cells),
        cells,
        new RowPlot(
            scale(cells, Measurement::time, Text::duration),
            rows(cells, CostCharts::stack),
            legend,
            false));
  }

  private static RowPlot.Row stack(Result cell) {
    List<RowPlot.Part> parts = new ArrayList<>();
    double start = 0;
    for (Metric phase : cell.measured().phases()) {
      double end = start + cell.measured().of(phase);
      parts.add(new RowPlot.Bar(start, end, Styles.of(phase)));
      start = end;
    }
    parts.add(new RowPlot.Whisker(cell.measured().time(), Theme.NEUTRAL));
    String note = Text.timeOrStatus(cell) + ", " + share(cell) + " " + longest(cell).label();
    return new RowPlot.Row(cell.benchCase().strategy(), parts, note);
  }

  private static Metric longest(Result cell) {
    return Collections.max(
        Metric.of(Metric.Kind.PHASE),
        Comparator.comparingDouble(phase -> cell.measured().of(phase)));
  }

  // Rounded down, so that 99.6% does not read as the whole.
  private static String share(Result cell) {
    return (int) (100 * cell.measured().of(longest(cell)) / cell.millis()) + "%";
  }

  /** Empty when nothing worked, or the JVM counted no bytes. */
  static Optional<Chart> allocation(Slice slice) {
    List<Result> cells = slice.at(slice.headline());
    List<Result> byBytes =
        cells.stream()
            .filter(Result::ok)
            .sorted(Comparator.comparingDouble(cell -> cell.measured().bytes().value()))
            .toList();
    if (byBytes.isEmpty() || byBytes.get(0).measured().bytes().value() < 1) {
      return Optional.empty();
    }
    Result most = byBytes.get(byBytes.size() - 1);
    Result least = byBytes.get(0);
    String title = most.benchCase().strategy() + " allocates " + allocated(most) + " per call";
    return Optional.of(
        Chart.of(
            slice,
            Chart.name("allocation", slice.workload().name()),
            byBytes.size() == 1
                ? title
                : title + ", against " + allocated(least) + " for " + least.benchCase().strategy(),
            Text.named(slice.workload(), slice.headline())
                + ": bytes allocated per call, which is not the peak heap. "
                + Captions.whiskers(cells),
            cells,
            new RowPlot(
                scale(cells, Measurement::bytes, Text::bytes),
                rows(cells, cell -> bar(slice.workload(), cell)),
                Map.of(),
                false)));
  }

  private static RowPlot.Row bar(Workload workload, Result cell) {
    Estimate bytes = cell.measured().bytes();
    Color color = Styles.of(workload, cell.benchCase().strategy()).color();
    return new RowPlot.Row(
        cell.benchCase().strategy(),
        List.of(new RowPlot.Bar(0, bytes.value(), color), new RowPlot.Whisker(bytes, Theme.INK)),
        allocated(cell));
  }

  private static String allocated(Result cell) {
    return Text.bytes(cell.measured().of(Metric.ALLOC));
  }

  private static List<RowPlot.Row> rows(List<Result> cells, Function<Result, RowPlot.Row> row) {
    return cells.stream()
        .map(cell ->
            cell.ok()
                ? row.apply(cell)
                : new RowPlot.Row(cell.benchCase().strategy(), List.of(), cell.status().toString()))
        .toList();
  }

  /** A very wide interval runs off the scale, and does not squash the bars. */
  private static Scale scale(
      List<Result> cells, Function<Measurement, Estimate> metric, DoubleFunction<String> format) {
    double largest =
        cells.stream()
            .filter(Result::ok)
            .map(cell -> metric.apply(cell.measured()))
            .mapToDouble(
                it -> it.hasInterval() ? Math.min(it.high(), 1.5 * it.value()) : it.value())
            .max()
            .orElse(0);
    return Scale.linear(largest, format);
  }
}
