package projectionbench.harness.input;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import projectionbench.harness.model.BadInput;

/**
 * Refuses settings and JVM options that a fork would ignore, since a variant made of them would be
 * compared with itself. A fork is a plain JVM with an embedded driver: spark-submit never runs.
 */
final class IneffectiveSettings {
  /** Where a key does take effect, and the end of the error message for any other runtime. */
  private record Rule(Pattern key, Predicate<RuntimeSpec> takesEffect, String reason) {}

  private static final List<Rule> RULES =
      List.of(
          createSubmitRule("driver\\.(memory|(min)?[mM]emoryOverhead(Factor)?)", "Use --heap"),
          createSubmitRule("driver\\.(extra|default)JavaOptions", "Use --jvm-option"),
          createSubmitRule(
              "driver\\.(extra|defaultExtra)ClassPath|jars\\.(packages|excludes|repositories|ivy|ivySettings)",
              "Use --jar, with one run for each build of a jar"),
          createSubmitRule(
              "driver\\.userClassPathFirst",
              "Use --spark with a Spark home to replace Spark's own jars"),
          createSubmitRule("driver\\.extraLibraryPath", "Use --jvm-option=-Djava.library.path=DIR"),
          createSubmitRule("driver\\.cores", "Use --master 'local[N]'"),
          createSubmitRule(
              "driver\\.supervise|submit\\.deployMode",
              "The driver is always the fork. Use --master for a cluster's executors"),
          createSubmitRule("remote|api\\.mode", "Use --api connect"),
          createSubmitRule(
              "submit\\.pyFiles|(pyspark|python)\\..*",
              "A fork runs no Python. Use 'watch' for a PySpark job"),
          createClusterRule(
              "jars|executor\\.(extraClassPath|userClassPathFirst)",
              "Use --jar, with one run for each build of a jar"),
          createClusterRule("executor\\.(memory|(min)?[mM]emoryOverhead(Factor)?)", "Use --heap"),
          createClusterRule(
              "executor\\.((extra|default)JavaOptions|extraLibraryPath)", "Use --jvm-option"),
          createClusterRule(
              "executor\\.(cores|instances)|cores\\.max|dynamicAllocation\\..*",
              "Use --master 'local[N]'"),
          createClusterRule(
              "executorEnv\\..*", "Export the variable: a fork inherits the environment"),
          createClusterRule("(yarn|kubernetes|mesos)\\..*", "Use --master to name a cluster"),
          new Rule(
              compileSettingKey("connect\\..*"),
              target -> target.spark().connect(),
              "on the classic API. Use --api connect"),
          createJvmRule(
              "-cp( .*)?|-classpath( .*)?|--class-path( .*)?|-Djava\\.class\\.path",
              "the class path. Use --jar"),
          createJvmRule(
              "-XX:(Max|Min|Initial)RAM(Percentage|Fraction)?", "the heap size. Use --heap"),
          createJvmRule("-Djava\\.io\\.tmpdir", "it. Set it in JAVA_OPTS"),
          createJvmRule("-Dspark\\.master", "it. Use --master"));

  private IneffectiveSettings() {}

  /** A setting that several runtimes share is accepted if it takes effect on one of them. */
  static void requireNone(List<RuntimeSpec> targets) {
    for (String entry :
        targets.stream().flatMap(IneffectiveSettings::streamEntries).distinct().toList()) {
      String key = entry.split("=", 2)[0];
      List<RuntimeSpec> users =
          targets.stream().filter(target -> streamEntries(target).anyMatch(entry::equals)).toList();
      for (Rule rule : RULES) {
        if (rule.key().matcher(key).matches() && users.stream().noneMatch(rule.takesEffect())) {
          throw new BadInput(key + " has no effect " + rule.reason());
        }
      }
    }
  }

  /** Returns each setting as {@code key=value}, and each JVM option. */
  private static Stream<String> streamEntries(RuntimeSpec target) {
    return Stream.concat(
        target.settings().entrySet().stream()
            .map(setting -> setting.getKey() + "=" + setting.getValue()),
        target.jvmOptions().stream());
  }

  private static Rule createSubmitRule(String keyRegex, String remedy) {
    return new Rule(compileSettingKey(keyRegex), _ -> false, "on an embedded Spark. " + remedy);
  }

  private static Rule createClusterRule(String keyRegex, String remedy) {
    return new Rule(
        compileSettingKey(keyRegex),
        RuntimeSpec::onCluster,
        "on a local Spark, which runs in one JVM. " + remedy);
  }

  private static Rule createJvmRule(String optionRegex, String remedy) {
    return new Rule(
        Pattern.compile(optionRegex), _ -> false, "in a fork, whose command sets " + remedy);
  }

  /** Spark also reads its settings from system properties. */
  private static Pattern compileSettingKey(String keyRegex) {
    return Pattern.compile("(-D)?spark\\.(" + keyRegex + ")");
  }
}
