package projectionbench.harness.present.draw;

import static java.util.stream.Collectors.joining;

import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.List;

/** A grid of tiles. Each has a coloured heading above a small bar chart. */
public record HeatMap(Scale across, Scale up, List<Tile> tiles) implements Figure {
  private static final double HEADING = 38;
  private static final double BAR = 18;
  private static final double PADDING = 6;

  /** A tile with no bars is an empty place in the grid, and shows only its heading. */
  public record Tile(
      int column, int row, String heading, String detail, Color color, List<Bar> bars) {}

  /** The length is a share of the tile's width. */
  public record Bar(String name, String value, double length, Color color) {}

  @Override
  public String description() {
    return tiles.stream()
        .filter(tile -> !tile.bars.isEmpty())
        .map(this::describe)
        .collect(joining(" "));
  }

  private String describe(Tile tile) {
    return "%s %s, %s %s: %s%s (%s)."
        .formatted(
            across.title(),
            across.format().apply(tile.column),
            up.title(),
            up.format().apply(tile.row),
            tile.heading,
            tile.detail.isEmpty() ? "" : ", " + tile.detail,
            tile.bars.stream().map(bar -> bar.name + " " + bar.value).collect(joining(", ")));
  }

  @Override
  public double height() {
    return (HEADING + BAR * mostBars() + 2 * PADDING) * up.range().getLength();
  }

  private int mostBars() {
    return tiles.stream().mapToInt(tile -> tile.bars.size()).max().orElse(1);
  }

  @Override
  public ThemedPlot plot() {
    ThemedPlot plot = new ThemedPlot(across.axis(), up.axis());
    plot.setRangeGridlinesVisible(false);
    return plot;
  }

  @Override
  public void annotate(Canvas canvas) {
    for (Tile tile : tiles) {
      Rectangle2D box = new Rectangle2D.Double();
      box.setFrameFromCenter(
          canvas.domain(tile.column),
          canvas.range(tile.row),
          canvas.domain(tile.column - 0.5) + PADDING / 2,
          canvas.range(tile.row + 0.5) + PADDING / 2);
      canvas.fill(box, Theme.WASH);
      if (tile.bars.isEmpty()) {
        canvas.text(
            tile.heading, Theme.Type.SMALL, Theme.MUTED, box.getCenterX(), box.getCenterY(), 0.5);
      } else {
        drawHeading(canvas, tile, box);
        drawBars(canvas, tile.bars, box);
      }
    }
  }

  private static void drawHeading(Canvas canvas, Tile tile, Rectangle2D box) {
    canvas.fill(
        new Rectangle2D.Double(box.getX(), box.getY(), box.getWidth(), HEADING),
        Theme.mix(tile.color, Theme.PAPER, 0.62));
    double x = box.getX() + PADDING;
    double room = box.getWidth() - 2 * PADDING;
    double y = box.getY() + (tile.detail.isEmpty() ? HEADING / 2 : 11);
    canvas.textWithin(room, tile.heading, Theme.Type.STRONG, x, y, 0);
    canvas.textWithin(room, tile.detail, Theme.Type.LABEL, x, y + 16, 0);
  }

  private void drawBars(Canvas canvas, List<Bar> bars, Rectangle2D box) {
    double pitch = Math.min(2 * BAR, (box.getHeight() - HEADING - PADDING) / mostBars());
    double y = box.getY() + HEADING + PADDING / 2 + pitch / 2;
    for (Bar bar : bars) {
      canvas.fill(
          new Rectangle2D.Double(
              box.getX(), y - pitch / 2 + 1, bar.length * box.getWidth(), pitch - 2),
          Theme.mix(bar.color, Theme.PAPER, 0.62));
      double room = box.getWidth() - 3 * PADDING;
      double valueRoom = Math.min(room / 2, Theme.Type.LABEL.width(bar.value));
      canvas.textWithin(room - valueRoom, bar.name, Theme.Type.LABEL, box.getX() + PADDING, y, 0);
      canvas.textWithin(valueRoom, bar.value, Theme.Type.LABEL, box.getMaxX() - PADDING, y, 1);
      y += pitch;
    }
  }
}
