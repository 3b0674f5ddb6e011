package projectionbench.harness.present.draw;

import static java.util.stream.Collectors.joining;

import java.awt.Color;
import java.util.List;
import java.util.Map;
import org.jfree.chart.LegendItem;
import org.jfree.chart.annotations.XYBoxAnnotation;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.XYSeries;
import projectionbench.harness.analyse.Estimate;

/**
 * Named rows of bars, whiskers and marks along one scale, each with a note at its right.
 *
 * @param ratios whether to draw a line at 1
 */
public record RowPlot(Scale across, List<Row> rows, Map<String, Color> legend, boolean ratios)
    implements Figure {
  private static final double WIDEST_NAME = 350;
  private static final double WIDEST_NOTE = 260;
  private static final double LINE = 16;

  /** Something drawn in a row. */
  public sealed interface Part {}

  /** A bar. */
  public record Bar(double from, double to, Color color) implements Part {}

  /** Draws nothing if the estimate has no interval. */
  public record Whisker(Estimate estimate, Color color) implements Part {}

  /** A marker. */
  public record Mark(double at, Style style) implements Part {}

  /** A row with no parts gets a cross, and its note says why. */
  public record Row(String name, List<Part> parts, String note) {
    private List<String> nameLines() {
      return Theme.Type.LABEL.wrap(name, WIDEST_NAME);
    }

    private List<String> noteLines() {
      return Theme.Type.LABEL.wrap(note, WIDEST_NOTE);
    }
  }

  @Override
  public String description() {
    return rows.stream().map(row -> row.name + ": " + row.note + ".").collect(joining(" "));
  }

  @Override
  public double height() {
    int lines =
        rows.stream()
            .mapToInt(row -> Math.max(row.nameLines().size(), row.noteLines().size()))
            .max()
            .orElse(1);
    return (6 + LINE * lines) * rows.size();
  }

  @Override
  public ThemedPlot plot() {
    // An axis cannot wrap its labels, so they are drawn in the plot's margins.
    ValueAxis places = Scale.names("", rows.stream().map(Row::name).toList()).axis();
    places.setVisible(false);
    places.setInverted(true);
    ThemedPlot plot = new ThemedPlot(places, across.axis());
    plot.setOrientation(PlotOrientation.HORIZONTAL);
    plot.setRangeAxisLocation(AxisLocation.BOTTOM_OR_LEFT);
    double names = Theme.Type.LABEL.widest(rows.stream().flatMap(row -> row.nameLines().stream()));
    double notes = Theme.Type.LABEL.widest(rows.stream().flatMap(row -> row.noteLines().stream()));
    plot.setInsets(new RectangleInsets(0, names + 12, 0, notes + 22));
    if (ratios) {
      plot.addReference(1);
    }
    double half = Math.min(0.3, 0.05 * rows.size());
    for (int row = 0; row < rows.size(); row++) {
      if (rows.get(row).parts.isEmpty()) {
        plot.addDomainMarker(new IntervalMarker(row - half, row + half, Theme.GRID));
      }
      for (Part part : rows.get(row).parts) {
        if (part instanceof Bar bar) {
          var box =
              new XYBoxAnnotation(row + half, bar.from, row - half, bar.to, null, null, bar.color);
          plot.getRenderer().addAnnotation(box, Layer.BACKGROUND);
        } else if (part instanceof Whisker whisker) {
          plot.addWhisker(row, whisker.estimate, whisker.color, 1.5);
        } else if (part instanceof Mark mark) {
          XYSeries point = new XYSeries("");
          point.add(row, mark.at);
          plot.addLine(point, mark.style.color(), Theme.solid(1), mark.style);
        }
      }
    }
    legend.forEach((name, color) -> plot.getFixedLegendItems().add(new LegendItem(name, color)));
    return plot;
  }

  @Override
  public void annotate(Canvas canvas) {
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      double y = canvas.domain(i);
      drawLines(canvas, row.nameLines(), canvas.area().getMinX() - 12, y, 1);
      drawLines(canvas, row.noteLines(), canvas.area().getMaxX() + 22, y, 0);
      if (row.parts.isEmpty()) {
        canvas.mark(Style.cross(Theme.INK), canvas.area().getMaxX() + 10, y);
      }
    }
  }

  private static void drawLines(Canvas canvas, List<String> lines, double x, double y, int align) {
    for (int i = 0; i < lines.size(); i++) {
      double offset = LINE * (i - (lines.size() - 1) / 2.0);
      canvas.text(lines.get(i), Theme.Type.LABEL, Theme.INK, x, y + offset, align);
    }
  }
}
