package projectionbench.workloads.catalog;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.internal.config.ConfigEntry;
import scala.Option;

/**
 * Lists the default Spark's settings and their types in {@code spark-settings.json} during the
 * build, so that the harness can tell them from a user's own without loading Spark.
 */
public final class SettingsWriter {
  /** Each of these registers its settings when it is loaded. */
  private static final String[] DEFINITIONS = {
    "internal.config.package",
    "internal.config.Kryo",
    "internal.config.Network",
    "internal.config.Status",
    "internal.config.UI",
    "sql.internal.SQLConf",
    "sql.internal.StaticSQLConf"
  };

  private static final String ANY_TEXT = "any_text";
  private static final Pattern BETWEEN_WORDS = Pattern.compile("\\W+");

  private SettingsWriter() {}

  /** Takes the file to write. */
  public static void main(String[] args) throws IOException, ClassNotFoundException {
    for (String name : DEFINITIONS) {
      Class.forName("org.apache.spark." + name + "$");
    }
    Map<String, ObjectNode> types = new TreeMap<>();
    ObjectMapper json = new ObjectMapper();
    for (ConfigEntry<?> entry : ConfigEntry.listAllEntries()) {
      ObjectNode type = json.createObjectNode().put("number", takesNumbers(entry));
      ArrayNode words = type.putArray("words");
      choices(entry).forEach(words::add);
      types.put(entry.key(), type);
      for (int i = 0; i < entry.alternatives().length(); i++) {
        types.putIfAbsent(entry.alternatives().apply(i), type);
      }
    }
    json.writeValue(new File(args[0]), types);
  }

  // An entry keeps no type, only a function that parses and checks a value.
  private static boolean takesNumbers(ConfigEntry<?> entry) {
    return Stream.of("1", "0.5", "1024", "1g", entry.defaultValueString())
        .anyMatch(text -> parse(entry, text) instanceof Number);
  }

  /** An entry that refuses other text names its choices in the refusal or in its description. */
  private static Stream<String> choices(ConfigEntry<?> entry) {
    Object refusal = parse(entry, ANY_TEXT);
    if (!(refusal instanceof Exception)) {
      return Stream.empty();
    }
    return BETWEEN_WORDS
        .splitAsStream("true false " + refusal + " " + entry.doc())
        .filter(word -> word.matches("[A-Za-z]\\w*") && !(parse(entry, word) instanceof Exception))
        .map(word -> word.toLowerCase(Locale.ROOT))
        .distinct()
        .sorted();
  }

  /** The value that Spark makes of the text, or the exception with which it refuses it. */
  private static Object parse(ConfigEntry<?> entry, String text) {
    try {
      Object value = entry.valueConverter().apply(text);
      return value instanceof Option ? ((Option<?>) value).get() : value;
    } catch (Exception refusal) {
      return refusal;
    }
  }
}
