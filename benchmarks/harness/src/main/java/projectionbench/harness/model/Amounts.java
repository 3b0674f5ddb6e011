package projectionbench.harness.model;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers with units, as they are typed in options and files. */
public final class Amounts {
  private static final Pattern AMOUNT = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) ?([a-z%]*)");

  private Amounts() {}

  public static long millis(String typed) {
    Map<String, Double> units = Map.of("ms", 1.0, "s", 1e3, "m", 6e4, "min", 6e4, "h", 3.6e6);
    return (long) Math.ceil(read(typed, units, "a time such as 60s, 500ms or 5m"));
  }

  public static long kilobytes(String typed) {
    Map<String, Double> units =
        Map.of("k", 1.0, "kb", 1.0, "m", 0x1p10, "mb", 0x1p10, "g", 0x1p20, "gb", 0x1p20);
    return (long) Math.ceil(read(typed, units, "a size such as 2g or 512m"));
  }

  /** A bare number is refused, because 0.1 and 10 could each mean a tenth. */
  public static double fraction(String typed) {
    return read(typed, Map.of("%", 0.01), "a percentage such as 10%");
  }

  public static int count(String typed, int max) {
    if (!typed.matches("[1-9]\\d{0,9}") || Long.parseLong(typed) > max) {
      throw new BadInput("'" + typed + "' is not a whole number from 1 to " + max);
    }
    return Integer.parseInt(typed);
  }

  private static double read(String typed, Map<String, Double> units, String expected) {
    Matcher amount = AMOUNT.matcher(typed.strip().toLowerCase(Locale.ROOT));
    Double unit = amount.matches() ? units.get(amount.group(2)) : null;
    if (unit == null || Double.parseDouble(amount.group(1)) == 0) {
      throw new BadInput("'" + typed + "' is not " + expected);
    }
    return Double.parseDouble(amount.group(1)) * unit;
  }
}
