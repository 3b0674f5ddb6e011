package projectionbench.harness.input;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.redact.StoredSettings;

/**
 * Makes a runtime of each variant for any Spark.
 *
 * @param shared settings as {@code key=value} and JVM options, for every runtime
 * @param variants each as {@code name:setting}
 */
public record RuntimeVariants(
    List<String> shared, List<String> variants, List<JavaOption> javaOptions) {
  private static final Pattern SET_FOR_CONNECT =
      Pattern.compile("spark\\.(remote|api\\.mode|connect\\.(grpc\\.binding|authenticate)\\..*)");

  public List<RuntimeSpec> targets(List<SparkDistribution> sparks) {
    List<RuntimeSpec> targets = new ArrayList<>();
    for (SparkDistribution spark : sparks) {
      settingsByVariant().forEach((name, own) -> targets.add(target(spark, name, own)));
    }
    if (targets.stream().map(RuntimeSpec::id).distinct().count() < targets.size()) {
      throw new BadInput(
          "a Spark is named twice. To compare one with itself, use --variant a: --variant b:");
    }
    IneffectiveSettings.requireNone(targets);
    return targets;
  }

  /** Refuses a --java that would be ignored. */
  public void requireJavaHomesUsed(List<RuntimeSpec> targets) {
    for (JavaOption option : javaOptions) {
      if (targets.stream().noneMatch(target -> option.appliesTo(target.id()))) {
        List<String> names =
            targets.stream()
                .flatMap(target -> Stream.of(target.id().spark(), target.id().settingsName()))
                .filter(name -> !name.isEmpty())
                .toList();
        throw BadInput.unknown("runtime in --java", option.key(), names);
      }
    }
  }

  private Map<String, List<String>> settingsByVariant() {
    Map<String, List<String>> byName = new LinkedHashMap<>();
    for (String typed : variants) {
      String[] parts = typed.split(":", 2);
      if (!parts[0].matches("[A-Za-z][\\w-]{0,39}")) {
        throw new BadInput(
            "write --variant as name:key=value, with a name of up to 40 letters, digits, - and _"
                + " that starts with a letter");
      }
      if (parts[0].equals(RuntimeId.CONNECT)) {
        throw new BadInput("a variant cannot be called connect. For Spark Connect, use --api");
      }
      List<String> own = byName.computeIfAbsent(parts[0], name -> new ArrayList<>());
      if (parts.length == 2 && !parts[1].isEmpty()) {
        own.addAll(List.of(parts[1].split(StoredSettings.BETWEEN_SETTINGS)));
      }
    }
    // A lone variant has only the defaults to be compared with.
    Map<String, List<String>> all = new LinkedHashMap<>();
    if (byName.size() < 2) {
      all.put("", List.of());
    }
    all.putAll(byName);
    return all;
  }

  private RuntimeSpec target(SparkDistribution spark, String variant, List<String> own) {
    Map<String, String> settings = new TreeMap<>();
    List<String> jvmOptions = new ArrayList<>();
    for (String typed : Stream.concat(shared.stream(), own.stream()).toList()) {
      String[] parts = typed.split("=", 2);
      String key = parts[0].strip();
      if (typed.startsWith("-")) {
        jvmOptions.add(typed);
      } else if (parts.length < 2 || !key.startsWith("spark.")) {
        throw new BadInput("'" + key + "' is not a setting such as spark.sql.ansi.enabled=false");
      } else if (spark.connect() && SET_FOR_CONNECT.matcher(key).matches()) {
        throw new BadInput(
            key
                + " cannot be set: each fork starts a Connect server of its own, on a free loopback port");
      } else {
        settings.put(key, parts[1]);
      }
    }
    RuntimeId id = RuntimeId.of(spark.label(), spark.connect(), variant);
    JavaOption javaOption = JavaOption.findBestMatch(javaOptions, id).orElse(null);
    return new RuntimeSpec(id, spark, javaOption, settings, jvmOptions);
  }
}
