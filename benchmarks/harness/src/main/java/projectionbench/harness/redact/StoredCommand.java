package projectionbench.harness.redact;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** A command line without its private parts, ready to paste into a shell. */
public final class StoredCommand {
  private static final Pattern WORD = Pattern.compile("(?:\\\\'|'[^']*+'|[^\\s'])++");
  private static final Pattern QUOTED = Pattern.compile("\\\\(')|'([^']*)'");

  /** The optional runtime key of a {@code --java} value. A path may contain '=' too. */
  private static final Pattern JAVA_KEY = Pattern.compile("^[^=/\\\\]*=");

  private final List<String> javaHomes = new ArrayList<>();
  private final List<String> sparkHomes = new ArrayList<>();

  private StoredCommand() {}

  /** Takes words in which each option is followed by its value. */
  public static String of(List<String> words) {
    StoredCommand command = new StoredCommand();
    List<String> shown = new ArrayList<>();
    String previous = "";
    for (String word : words) {
      shown.add(quoted(command.redactValue(previous, word)));
      previous = word;
    }
    return String.join(" ", shown);
  }

  /** Applies the same rules to a command line that was stored under weaker ones. */
  public static String redact(String stored) {
    return of(
        WORD.matcher(stored)
            .results()
            .map(MatchResult::group)
            .map(word -> QUOTED.matcher(word).replaceAll("$1$2"))
            .toList());
  }

  private String redactValue(String option, String value) {
    return switch (option) {
      case "--conf", "--jvm-option" -> StoredSettings.shown(value);
      case "--master" -> StoredSettings.value("spark.master", value);
      case "--pipeline" -> FilenameUtils.getName(value);
      case "--jar" -> mapElements(value, FilenameUtils::getName);
      case "--input" -> "FILE";
      case "--java" -> redactJavaHome(value);
      case "--spark" -> mapElements(value, this::redactSparkHome);
      case "--prof" -> redactProfiler(value);
      case "--variant" -> variant(value);
      default -> value;
    };
  }

  private static String mapElements(String commaSeparated, UnaryOperator<String> mapper) {
    return Arrays.stream(commaSeparated.split(",", -1)).map(mapper).collect(joining(","));
  }

  private String redactJavaHome(String value) {
    String home = JAVA_KEY.matcher(value).replaceFirst("");
    String key = value.substring(0, value.length() - home.length());
    return key + getPlaceholder("JAVA_HOME", javaHomes, home);
  }

  private String redactSparkHome(String versionOrHome) {
    return StringUtils.containsAny(versionOrHome, '/', '\\')
        ? getPlaceholder("SPARK_HOME", sparkHomes, versionOrHome)
        : versionOrHome;
  }

  /** Distinct paths get distinct placeholders: {@code prefix}, {@code prefix_2}, and so on. */
  private static String getPlaceholder(String prefix, List<String> knownPaths, String path) {
    if (!knownPaths.contains(path)) {
      knownPaths.add(path);
    }
    int index = knownPaths.indexOf(path);
    return index == 0 ? prefix : prefix + "_" + (index + 1);
  }

  /** Takes JMH's {@code name:key=value;key=value}, and replaces each value that has a path. */
  public static String redactProfiler(String profiler) {
    return profiler.replaceAll("=[^;]*[/\\\\][^;]*", "=PATH");
  }

  private static String variant(String typed) {
    String[] parts = typed.split(":", 2);
    if (parts.length < 2 || parts[1].isEmpty()) {
      return typed;
    }
    String between =
        StoredSettings.BETWEEN_SETTINGS + "|,(?=" + Pattern.quote(StoredSettings.HIDDEN) + ")";
    return Arrays.stream(parts[1].split(between))
        .map(StoredSettings::shown)
        .collect(joining(",", parts[0] + ":", ""));
  }

  public static String quoted(String word) {
    return word.matches("[\\w.,:=/%+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
