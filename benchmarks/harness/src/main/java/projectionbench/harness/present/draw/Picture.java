package projectionbench.harness.present.draw;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jfree.chart.ChartRenderingInfo;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.text.TextUtils;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;

/** A figure with its words, laid out as a 16:9 slide. It grows taller if the figure needs it. */
public final class Picture {
  public static final int WIDTH = 960;
  private static final int LEAST_HEIGHT = 540;
  private static final int PNG_WIDTH = 1600;

  static {
    // Otherwise a stale DISPLAY variable stops every chart.
    System.setProperty("java.awt.headless", "true");
    // Otherwise rotated labels are outlines in the SVG, which nobody can search or copy.
    TextUtils.setUseDrawRotatedStringWorkaround(false);
  }

  private final Figure figure;
  private final JFreeChart chart;
  private final int height;

  public Picture(String title, String subtitle, String caption, Figure figure) {
    this.figure = figure;
    chart = new JFreeChart(figure.plot());
    chart.setBackgroundPaint(Theme.PAPER);
    chart.setPadding(new RectangleInsets(24, 32, 14, 32));
    chart.getRenderingHints().putAll(Theme.TEXT_HINTS);
    chart.getLegend().setPosition(RectangleEdge.TOP);
    chart.getLegend().setItemFont(Theme.Type.LABEL.font());
    chart.getLegend().setItemLabelPadding(new RectangleInsets(2, 4, 2, 18));
    chart.setTitle(paragraph(title, Theme.Type.TITLE, Theme.INK, 0, 6));
    chart.addSubtitle(0, paragraph(subtitle, Theme.Type.SUBTITLE, Theme.MUTED, 0, 16));
    chart.addSubtitle(paragraph(caption, Theme.Type.CAPTION, Theme.MUTED, 8, 0));
    chart.getSubtitle(2).setPosition(RectangleEdge.BOTTOM);
    // A trial drawing shows how much height the text and the axes take.
    int ample = 10 * LEAST_HEIGHT;
    Graphics2D trial = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics();
    height = (int) Math.max(LEAST_HEIGHT, ample - draw(trial, ample).getHeight() + figure.height());
  }

  private static TextTitle paragraph(
      String text, Theme.Type type, Color color, int spaceAbove, int spaceBelow) {
    TextTitle paragraph = new TextTitle(Theme.printable(text), type.font());
    paragraph.setPaint(color);
    paragraph.setHorizontalAlignment(HorizontalAlignment.LEFT);
    paragraph.setTextAlignment(HorizontalAlignment.LEFT);
    paragraph.setMaximumLinesToDisplay(4);
    paragraph.setPadding(spaceAbove, 0, spaceBelow, 0);
    return paragraph;
  }

  /** Whether Java can lay out text here. A slim container may have no fonts or font libraries. */
  public static boolean canDraw() {
    try {
      return Theme.Type.LABEL.width("x") > 0;
    } catch (RuntimeException | LinkageError | InternalError e) {
      return false;
    }
  }

  public int height() {
    return height;
  }

  public String svg() {
    return Svg.of(chart.getTitle().getText(), WIDTH, height, graphics -> draw(graphics, height));
  }

  public byte[] png() {
    var image =
        new BufferedImage(PNG_WIDTH, height * PNG_WIDTH / WIDTH, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    graphics.scale((double) PNG_WIDTH / WIDTH, (double) PNG_WIDTH / WIDTH);
    draw(graphics, height);
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    try (var out = new MemoryCacheImageOutputStream(png)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return png.toByteArray();
  }

  /** Returns the area between the axes. */
  private Rectangle2D draw(Graphics2D graphics, int tall) {
    ChartRenderingInfo drawn = new ChartRenderingInfo(null);
    chart.draw(graphics, new Rectangle2D.Double(0, 0, WIDTH, tall), drawn);
    Rectangle2D data = drawn.getPlotInfo().getDataArea();
    figure.annotate(new Canvas(graphics, chart.getXYPlot(), data));
    return data;
  }
}
