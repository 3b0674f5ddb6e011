package projectionbench.harness.present.draw;

/** The body of a chart. */
public sealed interface Figure permits LinePlot, RowPlot, HeatMap {
  /** The same values in words, for those who cannot see the chart. */
  String description();

  /** The least height of the area between the axes. */
  double height();

  ThemedPlot plot();

  /** Adds what JFreeChart cannot place, once it has drawn the plot. */
  void annotate(Canvas canvas);
}
