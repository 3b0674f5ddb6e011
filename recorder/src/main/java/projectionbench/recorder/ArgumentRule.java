package projectionbench.recorder;

import java.time.ZoneId;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/**
 * Masks a constant argument for which a function accepts only certain values. The value is kept
 * only if it is in a closed vocabulary, such as the time units. Free text is never kept.
 */
final class ArgumentRule {
  /** In a placeholder's template, stands for the number that distinguishes it from others. */
  private static final String NUMBER = "#";

  private static final Predicate<String> NONE = matchAll("(?!)");
  private static final ArgumentRule REGEX = new ArgumentRule(NONE, "'(#)'");
  private static final Map<String, ArgumentRule> RULES = new HashMap<>();

  static {
    Predicate<String> dateFormat =
        matchAll("[yMLdDQEHhmsSaXxZz/:., -]{1,40}('T'[HhmsSXxZ:.]{1,20}('Z')?)?");
    Predicate<String> numberFormat = matchAll("(?i)(MI|S)?\\$?[09,.DG]{1,50}\\$?(PR|MI|S)?");
    Predicate<String> timeZone = value -> ZoneId.getAvailableZoneIds().contains(value);
    Predicate<String> binaryFormat = matchAll("(?i)hex|base64|utf-?8");
    define(
        "date_format:1 to_date:1 try_to_date:1 to_timestamp:1 try_to_timestamp:1"
            + " to_timestamp_ltz:1 to_timestamp_ntz:1 unix_timestamp:1 to_unix_timestamp:1"
            + " from_unixtime:1 to_time:1 try_to_time:1",
        dateFormat,
        "'yyyy-MM-dd'");
    define(
        "date_trunc:0 trunc:1 time_trunc:0 time_diff:0 date_part:0 datepart:0 extract:0",
        matchAll(
            "(?i)(year|yr|quarter|qtr|month|mon|week|day|hour|hr|minute|min|(milli|micro)?second"
                + "|sec)s?|[ywdhms]|yy|yyyy|mm|dd|do[wy](_iso)?|dayofweek(_iso)?|yearofweek"),
        "'day'");
    define(
        "next_day:1",
        matchAll("(?i)(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|mo|tu|we|th|fr|sa|su"),
        "'Monday'");
    for (String suffix : new String[] {"", "_ltz", "_ntz"}) {
      for (String function :
          new String[] {"make_timestamp" + suffix, "try_make_timestamp" + suffix}) {
        define(function + ":integer " + function + ":decimal", NONE, "1");
        define(function + ":string", timeZone, "'UTC'");
      }
    }
    define("make_date:1 make_date:2 make_time:0 make_time:1 make_time:2", NONE, "1");
    define(
        "from_utc_timestamp:1 to_utc_timestamp:1 convert_timezone:0 convert_timezone:1",
        timeZone,
        "'UTC'");
    define("to_number:1 try_to_number:1", numberFormat, "'999'");
    define("to_char:1 to_varchar:1", numberFormat.or(dateFormat).or(binaryFormat), "'999'");
    define(
        "encode:1 decode:1",
        matchAll("(?i)US-ASCII|ISO-8859-1|UTF-(8|16|16BE|16LE|32)"),
        "'UTF-8'");
    define("to_binary:1 try_to_binary:1", binaryFormat, "'utf-8'");
    define("sha2:1", matchAll("0|224|256|384|512"), "256");
    define("conv:1 conv:2", matchAll("-?([2-9]|10|16|36)"), "16");
    define("regexp_extract:2 regexp_extract_all:2 bit_get:1 getbit:1", NONE, "1");
    define("aes_encrypt:1", NONE, "'0000000000000000'");
    define("aes_encrypt:2", matchAll("(?i)ECB|GCM|CBC"), "'GCM'");
    define("aes_encrypt:3", matchAll("(?i)DEFAULT|NONE|PKCS"), "'DEFAULT'");
    define("aes_encrypt:4", NONE, "''");
    define("mask:1 mask:2 mask:3 mask:4", NONE, "'x'");
    define(
        "parse_url:1 try_parse_url:1",
        matchAll("HOST|PATH|QUERY|REF|PROTOCOL|FILE|AUTHORITY|USERINFO"),
        "'HOST'");
    define("hmac:2", matchAll("(?i)MD5|SHA-?(1|224|256|384|512)"), "'SHA-256'");
    define("vector_norm:1 vector_normalize:1", NONE, "2.0F");
    define("st_geomfromwkb:1 st_setsrid:1", matchAll("0|3857|4326"), "4326");
    define("st_asbinary:1", matchAll("(?i)NDR|XDR"), "'NDR'");
    define("xpath:1", NONE, "'element#/text()'");
    RULES.put("regexp_extract:1", REGEX);
    RULES.put("regexp_extract_all:1", REGEX);
  }

  private final Predicate<String> isKept;
  private final String placeholderTemplate;

  private ArgumentRule(Predicate<String> isKept, String placeholderTemplate) {
    this.isKept = isKept;
    this.placeholderTemplate = placeholderTemplate;
  }

  /** Takes space-separated arguments, each as {@code function:index} or {@code function:type}. */
  private static void define(String arguments, Predicate<String> isKept, String template) {
    for (String argument : arguments.split(" ", -1)) {
      RULES.put(argument, new ArgumentRule(isKept, template));
    }
  }

  private static Predicate<String> matchAll(String regex) {
    Pattern pattern = Pattern.compile(regex);
    return value -> pattern.matcher(value).matches();
  }

  static @Nullable ArgumentRule find(String function, int argumentIndex, DataType type) {
    String prefix = function.toLowerCase(Locale.ROOT) + ":";
    ArgumentRule byType =
        RULES.get(prefix + (type instanceof DecimalType ? "decimal" : type.typeName()));
    return byType == null ? RULES.get(prefix + argumentIndex) : byType;
  }

  boolean keeps(String value) {
    return isKept.test(value);
  }

  /** A regex's placeholder has as many groups as {@code value}, so a group index stays valid. */
  @SuppressWarnings("ReferenceEquality")
  String formatPlaceholder(String value, int number) {
    StringBuilder sql =
        new StringBuilder(placeholderTemplate.replace(NUMBER, Integer.toString(number)));
    if (this == REGEX) {
      value.chars().filter(c -> c == '(').skip(1).forEach(c -> sql.insert(sql.length() - 1, "()"));
    }
    return sql.toString();
  }
}
