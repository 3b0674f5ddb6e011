package projectionbench.harness.present.draw;

import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.util.List;
import java.util.stream.IntStream;
import org.jfree.chart.plot.DefaultDrawingSupplier;
import org.jfree.chart.util.ShapeUtils;

/** A colour and a marker. Either alone tells two series apart. */
public record Style(Color color, Shape marker) {
  // Okabe and Ito's colour-blind-safe set, then some of Paul Tol's muted set.
  private static final int[] COLORS = {
    0xd55e00, 0x0072b2, 0x009e73, 0xe69f00, 0xcc79a7, 0x56b4e9, 0x444b55, 0x332288, 0x999933,
    0x882255
  };

  /** JFreeChart's ten standard shapes, starting with the circle. */
  private static final List<Shape> SHAPES =
      IntStream.of(1, 0, 2, 3, 5, 7, 9, 6, 8, 4)
          .mapToObj(i -> DefaultDrawingSupplier.createStandardSeriesShapes()[i])
          .map(AffineTransform.getScaleInstance(1.6, 1.6)::createTransformedShape)
          .toList();

  /** Past the tenth slot, colours repeat with other markers. */
  public static Style slot(int slot) {
    Shape shape = SHAPES.get((slot + slot / COLORS.length) % SHAPES.size());
    return new Style(new Color(COLORS[slot % COLORS.length]), shape);
  }

  /** The mark of a failure. */
  public static Style cross(Color color) {
    return new Style(color, ShapeUtils.createDiagonalCross(4, 1));
  }
}
