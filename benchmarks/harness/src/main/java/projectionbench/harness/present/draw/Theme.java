package projectionbench.harness.present.draw;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** The colours, fonts and strokes of every chart. Sizes are pixels of the SVG. */
public final class Theme {
  public static final Color INK = new Color(0x1c2430);
  public static final Color MUTED = new Color(0x5b6675);
  public static final Color NEUTRAL = new Color(0x8b95a3);
  static final Color GRID = new Color(0xe4e8ed);
  static final Color WASH = new Color(0xf4f6f8);
  static final Color PAPER = Color.WHITE;

  /** The first two have the same widths, so text laid out in one fits when shown in the other. */
  static final String SVG_FONTS = "Arial, Liberation Sans, Helvetica, sans-serif";

  /** Text has the same width at any scale, so one layout serves both the SVG and the PNG. */
  static final Map<RenderingHints.Key, Object> TEXT_HINTS =
      Map.of(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);

  private static final FontRenderContext EXACT = new FontRenderContext(null, true, true);

  private Theme() {}

  /** Fonts load on first use, so that the rest of a report works on a machine with none. */
  enum Type {
    TITLE(Font.BOLD, 24),
    SUBTITLE(Font.PLAIN, 15),
    STRONG(Font.BOLD, 14),
    LABEL(Font.PLAIN, 14),
    SMALL(Font.PLAIN, 12),
    CAPTION(Font.PLAIN, 11);

    private final int weight;
    private final int size;

    Type(int weight, int size) {
      this.weight = weight;
      this.size = size;
    }

    Font font() {
      Font preferred = new Font("Liberation Sans", weight, size);
      boolean installed = !preferred.getFamily(Locale.ROOT).equals(Font.DIALOG);
      return installed ? preferred : new Font("Arial", weight, size);
    }

    double width(String text) {
      return font().getStringBounds(text, EXACT).getWidth();
    }

    double widest(Stream<String> texts) {
      return texts.mapToDouble(this::width).max().orElse(0);
    }

    /** Breaks text into lines that fit, between words if it can. Nothing is left out. */
    List<String> wrap(String text, double width) {
      List<String> lines = List.of(printable(text));
      for (int length = text.length() - 1; length > 0 && widest(lines.stream()) > width; length--) {
        lines = WordUtils.wrap(printable(text), length, "\n", true).lines().toList();
      }
      return lines;
    }
  }

  /** Replaces the characters that XML cannot hold. */
  static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]", " ");
  }

  static BasicStroke solid(double width) {
    return new BasicStroke((float) width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
  }

  static BasicStroke dashed(double width) {
    return new BasicStroke(
        (float) width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {5, 4}, 0);
  }

  /** Blends two colours: a share of 0 gives the first, and 1 the second. */
  static Color mix(Color from, Color to, double share) {
    return new Color(
        (int) Math.round(from.getRed() + share * (to.getRed() - from.getRed())),
        (int) Math.round(from.getGreen() + share * (to.getGreen() - from.getGreen())),
        (int) Math.round(from.getBlue() + share * (to.getBlue() - from.getBlue())));
  }
}
