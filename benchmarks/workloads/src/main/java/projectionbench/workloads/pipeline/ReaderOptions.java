package projectionbench.workloads.pipeline;

import java.nio.charset.Charset;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import projectionbench.workloads.measure.Refusal;

/** A pipeline's {@code input.options}. As in Spark, their names ignore letter case. */
final class ReaderOptions {
  final Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  ReaderOptions(Map<String, String> options) {
    all.putAll(options);
    if (!find("mode").orElse("FAILFAST").equalsIgnoreCase("FAILFAST")) {
      throw Refusal.badInput("input.options: mode must be FAILFAST, so no record is lost");
    }
  }

  Optional<String> find(String name) {
    return Optional.ofNullable(all.get(name));
  }

  boolean flag(String name, boolean byDefault) {
    return find(name).map(Boolean::parseBoolean).orElse(byDefault);
  }

  /** Spark takes an empty value to mean no character. */
  char character(String name, char byDefault) {
    return find(name).map(text -> text.isEmpty() ? '\0' : text.charAt(0)).orElse(byDefault);
  }

  Optional<String> separator() {
    return Optional.ofNullable(all.getOrDefault("sep", all.get("delimiter")))
        .map(text -> text.replace("\\t", "\t").replace("\\\\", "\\"));
  }

  Charset encoding() {
    String name = find("encoding").orElse(find("charset").orElse("UTF-8"));
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw Refusal.badInput(
          "input.options: unknown encoding '" + name + "'. Try UTF-8, windows-1252 or UTF-16");
    }
  }

  /** The lines above a CSV file's header. Apache Spark has no such option. */
  int skipRows() {
    String count = find("skipRows").orElse("0");
    if (!count.matches("\\d{1,9}")) {
      throw Refusal.badInput("input.options: skipRows must be a number of lines, not " + count);
    }
    return Integer.parseInt(count);
  }
}
