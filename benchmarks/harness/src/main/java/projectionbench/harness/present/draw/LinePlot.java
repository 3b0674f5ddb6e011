package projectionbench.harness.present.draw;

import static java.util.stream.Collectors.joining;

import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.XYSeries;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.analyse.Estimate;

/** Lines with intervals, each named at its end. Failures are marked in lanes above the data. */
public final class LinePlot implements Figure {
  private static final double LANE = 19;
  private static final double WIDEST_NAME = 200;
  private static final double LINE = 15;

  /** A value, or a gap in a line. The failure is empty unless it explains the gap. */
  public record Point(double x, Estimate y, String failure) {
    public static Point gap(double x, String failure) {
      return new Point(x, Estimate.bare(Double.NaN), failure);
    }
  }

  /** The fit, if there is one, is drawn dashed across the points. */
  public record Line(
      String name,
      String note,
      Style style,
      List<Point> points,
      @Nullable DoubleUnaryOperator fit) {
    private List<Point> measured() {
      return points.stream().filter(point -> !Double.isNaN(point.y.value())).toList();
    }

    private List<Point> failures() {
      return points.stream().filter(point -> !point.failure.isEmpty()).toList();
    }

    private boolean endsInFailure() {
      return failures().stream().anyMatch(failure -> failure.x > last().x);
    }

    private Point last() {
      List<Point> measured = measured();
      return measured.get(measured.size() - 1);
    }
  }

  private final Scale across;
  private final Scale up;
  private final List<Line> lines;
  private final List<Line> named;
  private final List<Line> failing;
  private final boolean ratios;

  /** The vertical axis is logarithmic. A plot of ratios has a line at 1. */
  public LinePlot(Scale across, DoubleFunction<String> format, List<Line> lines, boolean ratios) {
    this.across = across;
    this.lines = lines;
    this.ratios = ratios;
    DoubleStream values =
        lines.stream()
            .flatMap(line -> line.points.stream())
            .flatMapToDouble(point -> Scale.extent(point.y));
    up = Scale.log("", ratios ? DoubleStream.concat(values, DoubleStream.of(1)) : values, format);
    named =
        lines.stream()
            .filter(line -> !line.measured().isEmpty())
            .sorted(
                Comparator.comparing((Line line) -> !line.endsInFailure())
                    .thenComparingDouble(line -> -line.last().y.value()))
            .toList();
    failing = lines.stream().filter(line -> !line.failures().isEmpty()).toList();
  }

  @Override
  public String description() {
    return lines.stream()
        .map(line -> line.name + ": " + describe(line) + ".")
        .collect(joining(" "));
  }

  private String describe(Line line) {
    return Stream.concat(line.measured().stream(), line.failures().stream())
        .map(at ->
            (at.failure.isEmpty() ? up.format().apply(at.y.value()) : at.failure)
                + " at "
                + across.format().apply(at.x))
        .collect(joining(", "));
  }

  @Override
  public double height() {
    return Math.max(240, named.stream().mapToDouble(this::labelHeight).sum());
  }

  private double labelHeight(Line line) {
    return 5 + LINE * label(line).size() + (line.note.isEmpty() ? 0 : 13);
  }

  @Override
  public ThemedPlot plot() {
    ThemedPlot plot = new ThemedPlot(across.axis(), up.axis());
    plot.setNoDataMessage("Nothing to plot");
    double names =
        Math.max(
            Theme.Type.STRONG.widest(named.stream().flatMap(line -> label(line).stream())),
            Theme.Type.SMALL.widest(named.stream().map(Line::note)));
    plot.setInsets(new RectangleInsets(lanesHeight(), 0, 0, names + 38));
    if (plot.getDomainAxis() instanceof SymbolAxis axis) {
      double widest = Theme.Type.LABEL.widest(Stream.of(axis.getSymbols()));
      // SymbolAxis would leave out the labels that overlap.
      axis.setVerticalTickLabels((widest + 6) * axis.getSymbols().length > 790 - names);
    }
    if (ratios) {
      plot.addReference(1);
    }
    named.forEach(line -> addFitAndWhiskers(plot, line));
    for (int i = named.size() - 1; i >= 0; i--) {
      Line line = named.get(i);
      XYSeries series = new XYSeries("");
      line.points.forEach(point -> series.add(point.x, point.y.value()));
      plot.addLine(series, line.style.color(), Theme.solid(2.25), line.style);
    }
    return plot;
  }

  private static void addFitAndWhiskers(ThemedPlot plot, Line line) {
    Color color = line.style.color();
    if (line.fit != null) {
      XYSeries series = new XYSeries("");
      double first = line.measured().get(0).x;
      for (int step = 0; step <= 24; step++) {
        double x = first * Math.pow(line.last().x / first, step / 24.0);
        series.add(x, line.fit.applyAsDouble(x));
      }
      plot.addLine(series, Theme.mix(color, Theme.PAPER, 0.35), Theme.dashed(1.25), null);
    }
    line.points.forEach(point -> plot.addWhisker(point.x, point.y, color, 1));
  }

  private double lanesHeight() {
    return failing.isEmpty() ? 0 : LANE * failing.size() + 8;
  }

  @Override
  public void annotate(Canvas canvas) {
    double top = canvas.area().getMinY() - lanesHeight();
    drawNames(canvas, top);
    for (int lane = 0; lane < failing.size(); lane++) {
      drawFailures(canvas, failing.get(lane), top + LANE * lane);
    }
  }

  /** A line that stops short says where, so that it is not ranked with those that go on. */
  private List<String> label(Line line) {
    boolean stopsShort =
        line.endsInFailure() || named.stream().anyMatch(other -> other.last().x > line.last().x);
    String end = "(to " + across.format().apply(line.last().x) + ")";
    List<String> whole =
        Theme.Type.STRONG.wrap(line.name + (stopsShort ? " " + end : ""), WIDEST_NAME);
    return stopsShort && whole.size() > 1
        ? Stream.concat(Theme.Type.STRONG.wrap(line.name, WIDEST_NAME).stream(), Stream.of(end))
            .toList()
        : whole;
  }

  /**
   * Each name is as near to its line's end as the others allow. A line that ends in a failure is
   * named beside the lanes, because its last value would flatter it.
   */
  private void drawNames(Canvas canvas, double top) {
    Rectangle2D data = canvas.area();
    double[] rows =
        named.stream()
            .mapToDouble(line -> line.endsInFailure() ? top : canvas.range(line.last().y.value()))
            .toArray();
    for (int i = 0; i < rows.length; i++) {
      rows[i] =
          Math.max(
              rows[i], i == 0 ? top + LANE / 2 - 1 : rows[i - 1] + labelHeight(named.get(i - 1)));
    }
    for (int i = rows.length - 1; i >= 0; i--) {
      double next = i == rows.length - 1 ? data.getMaxY() + 30 : rows[i + 1];
      rows[i] = Math.min(rows[i], next - labelHeight(named.get(i)));
    }
    for (int i = 0; i < rows.length; i++) {
      Line line = named.get(i);
      double x = data.getMaxX() + 32;
      canvas.mark(line.style, x - 13, rows[i]);
      double y = rows[i];
      for (String text : label(line)) {
        canvas.text(text, Theme.Type.STRONG, Theme.INK, x, y, 0);
        y += LINE;
      }
      canvas.text(line.note, Theme.Type.SMALL, Theme.MUTED, x, y - 1, 0);
    }
  }

  private static void drawFailures(Canvas canvas, Line line, double top) {
    Rectangle2D data = canvas.area();
    canvas.fill(new Rectangle2D.Double(data.getMinX(), top, data.getWidth(), LANE - 2), Theme.WASH);
    double y = top + LANE / 2 - 1;
    line.failures()
        .forEach(
            failure -> canvas.mark(Style.cross(line.style.color()), canvas.domain(failure.x), y));
    // The text goes in the widest gap between the crosses.
    double[] stops =
        DoubleStream.concat(
                DoubleStream.of(data.getMinX() - 8, data.getMaxX() + 8),
                line.failures().stream().mapToDouble(failure -> canvas.domain(failure.x)))
            .sorted()
            .toArray();
    int gap =
        Collections.max(
            IntStream.range(1, stops.length).boxed().toList(),
            Comparator.comparingDouble(i -> stops[i] - stops[i - 1]));
    String what = line.failures().stream().map(Point::failure).distinct().collect(joining(", "));
    double room = Math.max(12, stops[gap] - stops[gap - 1] - 22);
    String full = line.name + ": " + what;
    // Without the name, the colour of the crosses still says whose lane it is.
    String text = 0.75 * Theme.Type.SMALL.width(full) > room ? what : full;
    double x = gap == 1 ? stops[1] - 11 : stops[gap - 1] + 11;
    canvas.textWithin(room, text, Theme.Type.SMALL, x, y, gap == 1 ? 1 : 0);
  }
}
