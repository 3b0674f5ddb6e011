package projectionbench.harness.present.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import projectionbench.harness.analyse.Growth;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.analyse.Series;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.model.Params;
import projectionbench.harness.model.Workload;
import projectionbench.harness.present.draw.LinePlot;
import projectionbench.harness.present.draw.Scale;
import projectionbench.harness.present.draw.Style;
import projectionbench.harness.present.text.Captions;
import projectionbench.harness.present.text.Text;

/** Turns results into the lines of a plot. */
final class Lines {
  private Lines() {}

  /** Returns the cell's time, or a gap that says why it has none. */
  static LinePlot.Point time(double x, Result cell) {
    return cell.ok()
        ? new LinePlot.Point(x, cell.measured().time(), "")
        : LinePlot.Point.gap(x, cell.status().toString());
  }

  /** Plots each strategy's time at one size, over a sequence of releases or runs. */
  static LinePlot sequence(List<Slice> slices, Params size, Function<Slice, String> name) {
    Workload workload = slices.get(slices.size() - 1).workload();
    List<LinePlot.Line> lines = new ArrayList<>();
    for (Workload.Strategy strategy : workload.strategies()) {
      List<LinePlot.Point> points = new ArrayList<>();
      for (int i = 0; i < slices.size(); i++) {
        int x = i;
        slices.get(i).at(size, strategy.name()).ifPresent(cell -> points.add(time(x, cell)));
      }
      if (!points.isEmpty()) {
        Style style = Styles.of(workload, strategy.name());
        lines.add(new LinePlot.Line(strategy.name(), "", style, points, null));
      }
    }
    return new LinePlot(
        Scale.names("", slices.stream().map(name).toList()), Text::duration, lines, false);
  }

  /** A sweep with its fitted growth. */
  static LinePlot.Line growth(String name, Style style, Series series) {
    return new LinePlot.Line(
        name,
        Text.growth(series.growth()),
        style,
        series.points().stream().map(cell -> time(x(series.axis(), cell), cell)).toList(),
        hasFit(series) ? series.growth()::millisAt : null);
  }

  private static boolean hasFit(Series series) {
    Growth.Model model = series.growth().model();
    return model == Growth.Model.POWER || model == Growth.Model.EXPONENTIAL;
  }

  /** What the whiskers and dashes of these sweeps mean. */
  static String key(List<Series> lines) {
    return Text.join(
        " ",
        Captions.whiskers(lines.stream().flatMap(line -> line.points().stream()).toList()),
        lines.stream().anyMatch(Lines::hasFit) ? "Dashes: fitted growth (n^2 is quadratic)." : "");
  }

  /** A log axis has no 0, so size 0 is drawn at 0.5. */
  static double x(String axis, Result result) {
    return Math.max(0.5, result.benchCase().params().size(axis));
  }

  static Scale sizes(String axis, List<Result> results) {
    return Scale.sizes(
        axis,
        results.stream().map(result -> x(axis, result)).toList(),
        size -> Text.number(Math.floor(size)));
  }
}
