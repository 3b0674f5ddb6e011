package projectionbench.harness.present.text;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.Growth;
import projectionbench.harness.analyse.Limit;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.model.Params;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Workload;
import projectionbench.harness.store.Status;

/** Numbers and names as people read them, the same in every locale. */
public final class Text {
  private static final List<String> BYTE_UNITS = List.of("B", "kB", "MB", "GB", "TB");

  private Text() {}

  /** Such as {@code 1.2 ms}, {@code 340 ms} or {@code 6.1 s}. */
  public static String duration(double millis) {
    return millis < 999.5 ? number(millis) + " ms" : number(millis / 1000) + " s";
  }

  /** Such as {@code 52x (41 to 66)}, in ASCII. */
  public static String ratio(Estimate ratio) {
    return toPrintableLine(times(ratio));
  }

  /** Such as {@code 20 ms to 6.1 s}, or {@code about 20 ms} when both ends read the same. */
  public static String durations(double least, double most) {
    return duration(least).equals(duration(most))
        ? "about " + duration(most)
        : duration(least) + " to " + duration(most);
  }

  public static String times(Estimate ratio) {
    return times(ratio.value()) + " (" + interval(ratio, Text::factor) + ")";
  }

  public static String times(double ratio) {
    return factor(ratio) + "×";
  }

  /** Such as {@code 2×}, without trailing zeros, for the ticks of an axis. */
  public static String roundTimes(double ratio) {
    return (ratio < 100 ? digits(ratio, 3) : number(ratio)) + "×";
  }

  public static String interval(Estimate estimate, DoubleFunction<String> format) {
    return estimate.hasInterval()
        ? format.apply(estimate.low()) + " to " + format.apply(estimate.high())
        : "no interval";
  }

  public static String bytes(double bytes) {
    double scaled = bytes;
    int unit = 0;
    while (scaled >= 999.5 && unit < BYTE_UNITS.size() - 1) {
      scaled /= 1000;
      unit++;
    }
    return number(scaled) + " " + BYTE_UNITS.get(unit);
  }

  /** Two significant digits, or every whole digit from 100 up. */
  public static String number(double value) {
    return value >= 99.5 || !Double.isFinite(value)
        ? String.format(Locale.ROOT, "%,.0f", value)
        : digits(value, 2);
  }

  static String percent(double fraction) {
    return digits(100 * fraction, 3) + "%";
  }

  public static String count(long count, String noun) {
    return number((double) count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Such as {@code 400 columns} or {@code depth 20}. */
  public static String size(String axis, int size) {
    return axis.endsWith("s") ? count(size, StringUtils.chop(axis)) : axis + " " + number(size);
  }

  /** Such as {@code 400 columns, depth 1, aggregate sum}, in the workload's order of axes. */
  public static String sizes(Workload workload, Params params) {
    return workload.axes().stream()
        .filter(axis -> params.has(axis.name()))
        .map(axis ->
            axis.numeric()
                ? size(axis.name(), params.size(axis.name()))
                : axis.name() + " " + params.values().get(axis.name()))
        .collect(joining(", "));
  }

  /** Such as {@code pivot (1,000 rows)}. */
  public static String named(Workload workload, Params params) {
    return workload.name()
        + (params.values().isEmpty() ? "" : " (" + sizes(workload, params) + ")");
  }

  /** Such as {@code times out at 800 columns}. */
  public static String firstFailure(Limit limit) {
    return limit
        .fails()
        .map(
            failure -> outcome(failure.status()) + " at " + size(limit.axis(), limit.size(failure)))
        .orElse("no failure found");
  }

  /** Returns a verb phrase to follow a strategy's name, such as {@code times out}. */
  public static String outcome(Status status) {
    return switch (status) {
      case OK -> "works";
      case TIMEOUT -> "times out";
      case TOO_DEEP -> "is too deep for Connect";
      case STACK_OVERFLOW -> "overflows the stack";
      case OUT_OF_MEMORY -> "runs out of memory";
      case FAILED -> "fails";
      case WRONG_RESULT -> "gives a wrong answer";
      case UNSUPPORTED -> "is unsupported";
      case SKIPPED -> "is skipped after a smaller size failed";
    };
  }

  public static String timeOrStatus(Result result) {
    return result.ok() ? duration(result.millis()) : result.status().toString();
  }

  /** Such as {@code n^1.90 (1.82 to 1.98)}, or {@code growth unclear} if no model fits. */
  public static String growth(Growth growth) {
    Estimate k = growth.exponent();
    if (growth.model() == Growth.Model.POWER && k != null) {
      return "n^" + hundredths(k.value()) + " (" + interval(k, Text::hundredths) + ")";
    }
    if (growth.model() == Growth.Model.EXPONENTIAL && k != null) {
      return "exponential, " + factor(Math.pow(2, k.value())) + "^n";
    }
    return growth.model() == Growth.Model.FLAT ? "flat" : "growth unclear";
  }

  public static String runtimes(Plan plan) {
    return StringUtils.join(plan.runtimeIds(), ", ");
  }

  /** A stored instant to the minute, in UTC as it was stored. */
  public static String moment(String instant) {
    return StringUtils.left(instant, 16).replace('T', ' ') + " UTC";
  }

  /** Joins the parts that are not empty. */
  public static String join(String separator, String... parts) {
    return Stream.of(parts).filter(part -> !part.isEmpty()).collect(joining(separator));
  }

  /** Returns a name for a file or a link. A checksum keeps different texts from sharing one. */
  public static String slug(String text) {
    String plain = StringUtils.left(text.replaceAll("[^a-z0-9.-]+", "-"), 80);
    return plain.equals(text) ? plain : plain + "-" + checksum(text);
  }

  public static String checksum(String text) {
    return DigestUtils.sha256Hex(text).substring(0, 8);
  }

  /** Returns the text as one line, with {@code ?} for each control or format character. */
  public static String toPrintableLine(String text) {
    return text.replace('×', 'x').replaceAll("\\s", " ").replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?");
  }

  // Near 1, two digits would hide a change of several percent.
  private static String factor(double ratio) {
    return ratio >= 0.1 && ratio < 2 ? hundredths(ratio) : number(ratio);
  }

  private static String hundredths(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }

  private static String digits(double value, int digits) {
    return BigDecimal.valueOf(value)
        .round(new MathContext(digits))
        .stripTrailingZeros()
        .toPlainString();
  }
}
