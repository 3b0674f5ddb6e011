package projectionbench.harness.present.draw;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.TreeSet;
import java.util.function.DoubleFunction;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.NumberTickUnitSource;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.Range;
import projectionbench.harness.analyse.Estimate;

/** An axis and the format of its values. The axis is built only for drawing, which needs fonts. */
public record Scale(
    String title, Range range, DoubleFunction<String> format, Supplier<ValueAxis> factory) {
  private static final int MOST_TICKS = 8;

  /** Ways to divide a decade, finest first. */
  private static final List<List<Double>> DIVISIONS =
      List.of(
          List.of(1.0, 1.2, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0),
          List.of(1.0, 2.0, 3.0, 5.0),
          List.of(1.0, 2.0, 5.0),
          List.of(1.0, 3.0),
          List.of(1.0));

  /** A log scale that holds the values. JFreeChart's own ticks would be at values such as 3.16. */
  public static Scale log(String title, DoubleStream values, DoubleFunction<String> format) {
    DoubleSummaryStatistics extent = values.summaryStatistics();
    if (extent.getCount() == 0) {
      return log(title, new Range(1, 10), List.of(), format);
    }
    double span = extent.getMax() / extent.getMin();
    // An axis that spans at least a factor of 2.5 keeps noise from looking like a trend.
    double margin = Math.max(Math.pow(span, 0.05), Math.sqrt(2.5 / span));
    Range range = new Range(extent.getMin() / margin, extent.getMax() * margin);
    List<Double> ticks = List.of();
    for (List<Double> division : DIVISIONS) {
      ticks =
          IntStream.range(-12, 12)
              .boxed()
              .flatMap(decade -> division.stream().map(step -> step * Math.pow(10, decade)))
              .filter(range::contains)
              .toList();
      if (ticks.size() <= MOST_TICKS) {
        break;
      }
    }
    return log(title, range, ticks, format);
  }

  private static Scale log(
      String title, Range range, List<Double> ticks, DoubleFunction<String> format) {
    class TickedAxis extends LogAxis {
      @Override
      public List<NumberTick> refreshTicks(
          Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
        var anchor =
            edge.equals(RectangleEdge.LEFT) ? TextAnchor.CENTER_RIGHT : TextAnchor.TOP_CENTER;
        return ticks.stream()
            .map(tick -> new NumberTick(tick, format.apply(tick), anchor, anchor, 0))
            .toList();
      }
    }
    return new Scale(title, range, format, TickedAxis::new);
  }

  /** A log scale with a tick at each of the sizes, from the largest down, as far as they fit. */
  public static Scale sizes(String title, Collection<Double> sizes, DoubleFunction<String> format) {
    Range range = log(title, sizes.stream().mapToDouble(size -> size), format).range;
    double closest = Math.pow(range.getUpperBound() / range.getLowerBound(), 1.0 / 15);
    List<Double> ticks = new ArrayList<>();
    for (double size : new TreeSet<>(sizes).descendingSet()) {
      if (ticks.isEmpty() || ticks.get(0) / size > closest) {
        ticks.add(0, size);
      }
    }
    return log(title, range, ticks, format);
  }

  /** The values that a log axis should hold. A wide interval runs off it, beyond a factor of 3. */
  public static DoubleStream extent(Estimate estimate) {
    double value = estimate.value();
    return DoubleStream.of(
            value, Math.max(estimate.low(), value / 3), Math.min(estimate.high(), value * 3))
        .filter(Double::isFinite);
  }

  /** A linear scale from 0, as bars need. */
  public static Scale linear(double largest, DoubleFunction<String> format) {
    double end = largest > 0 ? 1.02 * largest : 1;
    NumberAxis axis = new NumberAxis();
    axis.setTickLabelsVisible(largest > 0);
    axis.setTickUnit(
        new NumberTickUnit(new NumberTickUnitSource().getCeilingTickUnit(end / 6).getSize()) {
          @Override
          public String valueToString(double value) {
            return value == 0 ? "0" : format.apply(value);
          }
        });
    return new Scale("", new Range(0, end), format, () -> axis);
  }

  /** Evenly spaced names, at 0, 1, 2 and so on. */
  public static Scale names(String title, List<String> names) {
    Supplier<ValueAxis> factory =
        () -> {
          SymbolAxis axis =
              new SymbolAxis(null, names.stream().map(Theme::printable).toArray(String[]::new));
          axis.setGridBandsVisible(false);
          return axis;
        };
    return new Scale(
        title, new Range(-0.5, names.size() - 0.5), at -> names.get((int) at), factory);
  }

  ValueAxis axis() {
    ValueAxis axis = factory.get();
    axis.setRange(range);
    axis.setAxisLineVisible(false);
    axis.setTickMarksVisible(false);
    axis.setTickLabelFont(Theme.Type.LABEL.font());
    axis.setTickLabelPaint(Theme.MUTED);
    axis.setTickLabelInsets(new RectangleInsets(5, 6, 3, 6));
    axis.setLabel(title.isEmpty() ? null : title);
    axis.setLabelFont(Theme.Type.LABEL.font());
    axis.setLabelPaint(Theme.MUTED);
    return axis;
  }
}
