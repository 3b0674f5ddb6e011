package projectionbench.harness.redact;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** The settings that Spark defines, as the build read them from the default Spark. */
final class SparkSettings {
  static final Pattern NUMBER =
      Pattern.compile("(?i)-?\\d{1,19}(\\.\\d{1,19})?([kmgtp]b?|b|[mu]?s|min|h|d)?");

  private static final Pattern LOCAL_MASTER = Pattern.compile("local(-cluster)?(\\[[\\d*, ]+])?");
  private static final Pattern SPARK_CLASSES =
      Pattern.compile(
          "(org\\.apache\\.spark\\.(serializer|sql\\.catalyst\\.(analysis|optimizer)"
              + "|sql\\.execution(\\.adaptive)?)\\.[A-Z]\\w+(, ?|$))++");

  /** What a setting accepts. One that accepts any text has no words. */
  private record Type(boolean number, Set<String> words) {}

  private static final Map<String, Type> TYPES = load();

  private SparkSettings() {}

  static boolean defines(String key) {
    return key.equals("spark.master") || TYPES.containsKey(key);
  }

  /** Whether the value is of a type that cannot hold a name, an address or a secret. */
  static boolean isHarmless(String key, String value) {
    if (key.equals("spark.master")) {
      return LOCAL_MASTER.matcher(value).matches();
    }
    if (key.equals("spark.sql.session.timeZone")) {
      return ZoneId.getAvailableZoneIds().contains(value);
    }
    Type type = TYPES.get(key);
    return type != null
        && (type.words.contains(value.toLowerCase(Locale.ROOT))
            || (type.number && NUMBER.matcher(value).matches())
            || SPARK_CLASSES.matcher(value).matches());
  }

  private static Map<String, Type> load() {
    try (InputStream json = SparkSettings.class.getResourceAsStream("/spark-settings.json")) {
      return JsonMapper.shared().readValue(json, new TypeReference<>() {});
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
