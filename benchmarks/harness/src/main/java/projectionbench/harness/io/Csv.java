package projectionbench.harness.io;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;
import projectionbench.workloads.protocol.Metric;

/** The one way a CSV row is written: the same in any locale, and never read as a formula. */
public final class Csv {
  private static final MathContext DIGITS = new MathContext(6);

  private Csv() {}

  /** A line with its ending. Null and numbers that are not finite become empty fields. */
  public static String row(List<? extends @Nullable Object> values) {
    return CSVFormat.DEFAULT.format(values.stream().map(Csv::field).toArray()) + "\n";
  }

  /** A metric's value as a field: a count in full, and a time to six digits. */
  public static Object value(Metric metric, double value) {
    return metric.isCount() ? (Object) Math.round(value) : (Object) value;
  }

  public static String field(@Nullable Object value) {
    if (value instanceof Double number) {
      return Double.isFinite(number)
          ? BigDecimal.valueOf(number).round(DIGITS).stripTrailingZeros().toPlainString()
          : "";
    }
    String text = value == null ? "" : value.toString().replaceAll("\\R", " ");
    return value instanceof String && text.matches("\\s*[-=+@].*") ? "'" + text : text;
  }
}
