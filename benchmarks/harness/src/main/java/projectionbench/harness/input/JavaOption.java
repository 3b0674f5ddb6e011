package projectionbench.harness.input;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.RuntimeId;

/**
 * One {@code --java [KEY=]HOME}.
 *
 * @param key a Spark version, its prefix or a variant; empty for every runtime
 */
public record JavaOption(String key, Path home) {
  private static final Pattern KEYED = Pattern.compile("([\\w.-]+)=(.*)");

  /** Refuses two homes with one key, since one of them would be ignored. */
  public static List<JavaOption> parseAll(List<String> values) {
    List<JavaOption> options = new ArrayList<>();
    for (String value : values) {
      JavaOption option = parse(value);
      if (options.stream().anyMatch(it -> it.key.equals(option.key) && !it.equals(option))) {
        throw new BadInput(
            "--java gives two JDKs to %s. To compare JDKs, use --variant a: --variant b: --java a=HOME --java b=HOME"
                .formatted(option.key.isEmpty() ? "every runtime" : option.key));
      }
      options.add(option);
    }
    return options;
  }

  private static JavaOption parse(String value) {
    Matcher keyed = KEYED.matcher(value);
    String key = keyed.matches() ? keyed.group(1) : "";
    String home = keyed.matches() ? keyed.group(2) : value;
    if (home.isBlank()) {
      throw new BadInput("--java '" + value + "' has an empty Java home");
    }
    // A shell does not expand the tilde after "KEY=".
    Path path =
        home.startsWith("~/")
            ? Path.of(System.getProperty("user.home"), home.substring(2))
            : Path.of(home);
    return new JavaOption(key, path.toAbsolutePath().normalize());
  }

  /** A variant's option wins over a version's, and a longer version over its prefix. */
  static Optional<JavaOption> findBestMatch(List<JavaOption> options, RuntimeId runtime) {
    return options.stream()
        .filter(option -> option.appliesTo(runtime))
        .max(
            Comparator.comparing((JavaOption option) -> option.namesVariantOf(runtime))
                .thenComparingInt(option -> option.key.length()));
  }

  boolean appliesTo(RuntimeId runtime) {
    return key.isEmpty()
        || namesVariantOf(runtime)
        || (runtime.spark() + ".").startsWith(key + ".");
  }

  public boolean namesVariantOf(RuntimeId runtime) {
    return !key.isEmpty() && key.equals(runtime.settingsName());
  }
}
