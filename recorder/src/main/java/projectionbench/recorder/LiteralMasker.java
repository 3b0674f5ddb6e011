package projectionbench.recorder;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;

/**
 * Creates the placeholders for the literals of one expression. A placeholder has the literal's type
 * and sign, and is a fraction, a date string or a JSON path if the literal is, so that the
 * expression stays valid.
 */
final class LiteralMasker {
  static final int FIRST_PLACEHOLDER = 10;

  private static final int OFFSET_COUNT = 90;
  private static final LocalDate FIRST_DATE = LocalDate.of(2022, 1, 1);
  private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d?-\\d\\d?([ T].*)?");
  private static final Pattern JSON_PATH = Pattern.compile("\\$([.\\[].*)?");
  private static final Pattern JSON_PATH_SEGMENT = Pattern.compile("\\[(?<index>[\\d*])|[.\\[]");
  private static final AtomicInteger NEXT_OFFSET = new AtomicInteger();

  /** Expressions start at different numbers, so that Spark does not merge two distinct steps. */
  private final int offset = Math.floorMod(NEXT_OFFSET.getAndIncrement(), OFFSET_COUNT);

  private final Map<Object, Integer> numbers = new HashMap<>();

  /** A single digit is a scale, an index or a flag far more often than it is data. */
  static boolean isPrivate(Literal literal) {
    Object value = literal.value();
    if (value == null || value instanceof Boolean) {
      return false;
    } else if (literal.dataType() instanceof NumericType) {
      double number = toDouble(value);
      return Double.isFinite(number) && (Math.abs(number) > 9 || number != Math.rint(number));
    }
    return !(value instanceof byte[] ? ((byte[]) value).length == 0 : isEmptyString(literal));
  }

  private static boolean isEmptyString(Literal literal) {
    return literal.dataType() instanceof StringType && literal.value().toString().isEmpty();
  }

  /** Equal constants get equal numbers and others do not, as map keys and IN lists require. */
  int getNumber(Object constant) {
    return numbers.computeIfAbsent(constant, key -> FIRST_PLACEHOLDER + offset + numbers.size());
  }

  /**
   * Returns the SQL of a placeholder, or null if there is none for {@code type}.
   *
   * @param value the replaced value, if it is known
   * @param number distinguishes this placeholder from others
   */
  static @Nullable String formatPlaceholder(DataType type, @Nullable Object value, int number) {
    double original = toDouble(value);
    String sign = original < 0 ? "-" : "";
    boolean isFraction = Math.abs(original) < 1;
    String fraction = sign + "0." + number + "5";
    String date = FIRST_DATE.plusDays(number).toString();
    String typeName = type.typeName();
    if (type instanceof StringType) {
      String text = String.valueOf(value);
      if (JSON_PATH.matcher(text).matches()) {
        return formatJsonPath(text, number);
      }
      return "'" + (ISO_DATE.matcher(text).matches() ? date : number) + "'";
    } else if (type instanceof DecimalType) {
      DecimalType decimal = (DecimalType) type;
      int integerDigits = Math.min(9, decimal.precision() - decimal.scale());
      int integerPart = number % (int) Math.pow(10, Math.max(0, integerDigits));
      String scaled = sign + integerPart + (decimal.scale() > 0 ? ".5" : "");
      return (isFraction ? fraction : scaled) + "BD";
    } else if (typeName.startsWith("interval ")) {
      String endField = typeName.substring(typeName.lastIndexOf(' ') + 1);
      return "INTERVAL '" + sign + number + "' " + endField;
    } else if (typeName.startsWith("time(")) {
      return "TIME '12:00:00'";
    }
    switch (typeName) {
      case "byte":
        return sign + number % (Byte.MAX_VALUE + 1) + "Y";
      case "short":
        return sign + number + "S";
      case "integer":
        return sign + number;
      case "long":
        return sign + number + "L";
      case "float":
        return (isFraction ? fraction : sign + number + ".5") + "F";
      case "double":
        return (isFraction ? fraction : sign + number + ".5") + "D";
      case "boolean":
        return "true";
      case "binary":
        return "CAST('" + number + "' AS binary)";
      case "date":
      case "timestamp":
      case "timestamp_ntz":
        return "CAST('" + date + "' AS " + typeName + ")";
      case "interval":
        return "make_interval(0, 0, 0, " + number + ")";
      case "variant":
        return "parse_json('" + number + "')";
      default:
        return null;
    }
  }

  /** A path with a field or an array index for each one in {@code path}, and none of its text. */
  private static String formatJsonPath(String path, int number) {
    StringBuilder sql = new StringBuilder("'$");
    for (Matcher segment = JSON_PATH_SEGMENT.matcher(path); segment.find(); ) {
      sql.append(segment.group("index") == null ? ".field" + number : "[0]");
    }
    return sql.append("'").toString();
  }

  /** NaN for a value that is not a number. */
  private static double toDouble(@Nullable Object value) {
    if (value instanceof Decimal) {
      return ((Decimal) value).toDouble();
    }
    return value instanceof Number ? ((Number) value).doubleValue() : Double.NaN;
  }
}
