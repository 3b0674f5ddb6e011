package projectionbench.harness.present.draw;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.util.ShapeUtils;

/** Draws on and beside a finished plot, whose data fills {@code area}. */
record Canvas(Graphics2D graphics, XYPlot plot, Rectangle2D area) {
  /** The coordinate of a value on the domain axis. */
  double domain(double value) {
    return plot.getDomainAxis().valueToJava2D(value, area, plot.getDomainAxisEdge());
  }

  double range(double value) {
    return plot.getRangeAxis().valueToJava2D(value, area, plot.getRangeAxisEdge());
  }

  /** Centres text on {@code y}. With {@code align} 0 it starts at {@code x}, and with 1 it ends. */
  void text(String text, Theme.Type type, Color color, double x, double y, double align) {
    draw(text, type.font(), color, x - align * type.width(text), y);
  }

  /** Draws text that must stay on one line, in a smaller size if it is wider than the room. */
  void textWithin(double room, String text, Theme.Type type, double x, double y, double align) {
    double scale = Math.min(1, room / type.width(text));
    Font font = type.font().deriveFont((float) scale * type.font().getSize());
    draw(text, font, Theme.INK, x - align * scale * type.width(text), y);
  }

  private void draw(String text, Font font, Color color, double x, double y) {
    graphics.setFont(font);
    graphics.setPaint(color);
    graphics.drawString(Theme.printable(text), (float) x, (float) (y + 0.35 * font.getSize2D()));
  }

  void mark(Style style, double x, double y) {
    fill(ShapeUtils.createTranslatedShape(style.marker(), x, y), style.color());
  }

  void fill(Shape shape, Color color) {
    graphics.setPaint(color);
    graphics.fill(shape);
  }
}
