package projectionbench.harness.present.draw;

import java.awt.Color;
import java.awt.Stroke;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.DatasetRenderingOrder;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.XYDataset;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.analyse.Estimate;

/** A plot in the theme's colours. Whatever is added later is drawn on top. */
final class ThemedPlot extends XYPlot {
  ThemedPlot(ValueAxis domain, ValueAxis range) {
    super(new XYSeriesCollection(), domain, range, new XYLineAndShapeRenderer());
    setDatasetRenderingOrder(DatasetRenderingOrder.FORWARD);
    setFixedLegendItems(new LegendItemCollection());
    setInsets(RectangleInsets.ZERO_INSETS);
    setBackgroundPaint(null);
    setOutlineVisible(false);
    setDomainGridlinesVisible(false);
    setRangeGridlinePaint(Theme.GRID);
    setRangeGridlineStroke(Theme.solid(1));
  }

  void addReference(double value) {
    addRangeMarker(new ValueMarker(value, Theme.INK, Theme.solid(1.2)), Layer.BACKGROUND);
  }

  /** The line breaks wherever a value is NaN. */
  void addLine(XYSeries points, Color color, Stroke stroke, @Nullable Style markers) {
    XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(true, markers != null);
    renderer.setDrawSeriesLineAsPath(true);
    renderer.setSeriesShape(0, markers == null ? null : markers.marker());
    add(new XYSeriesCollection(points), renderer, color, stroke);
  }

  /** An end that lies beyond the axis has no cap. */
  void addWhisker(double at, Estimate value, Color color, double width) {
    if (!value.hasInterval()) {
      return;
    }
    // The bounds may be 0 or infinite, which a log axis cannot place.
    double from = Math.max(value.low(), getRangeAxis().getLowerBound() / 2);
    YIntervalSeries interval = new YIntervalSeries("");
    interval.add(at, from, from, Math.min(value.high(), getRangeAxis().getUpperBound() * 2));
    YIntervalSeriesCollection data = new YIntervalSeriesCollection();
    data.addSeries(interval);
    XYErrorRenderer renderer = new XYErrorRenderer();
    renderer.setDrawXError(false);
    renderer.setDefaultShapesVisible(false);
    renderer.setCapLength(7);
    add(data, renderer, color, Theme.solid(width));
  }

  private void add(XYDataset data, XYItemRenderer renderer, Color color, Stroke stroke) {
    renderer.setSeriesPaint(0, color);
    renderer.setSeriesStroke(0, stroke);
    setRenderer(getDatasetCount(), renderer);
    setDataset(getDatasetCount(), data);
  }
}
