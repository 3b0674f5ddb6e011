package projectionbench.harness.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import projectionbench.harness.input.JavaOption;
import projectionbench.harness.input.RuntimeVariants;
import projectionbench.harness.input.SparkDistribution;
import projectionbench.harness.model.Amounts;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.run.launch.Releases;

/** The options that say how any Spark is started. */
final class LaunchOptions {
  private static final long SMALLEST_HEAP_KB = 512 << 10;

  enum Api {
    CLASSIC,
    CONNECT
  }

  @Option(
      names = "--api",
      split = ",",
      paramLabel = "API",
      description =
          "classic (the default), connect for Spark Connect, or both. The first is the baseline.")
  List<Api> apis = new ArrayList<>();

  @Option(
      names = "--conf",
      paramLabel = "KEY=VALUE",
      description = "A Spark setting for every runtime. Repeatable.")
  List<String> settings = new ArrayList<>();

  @Option(
      names = "--jvm-option",
      paramLabel = "OPTION",
      description = "A JVM option for every runtime. Repeatable.")
  List<String> jvmOptions = new ArrayList<>();

  @Option(
      names = "--java",
      paramLabel = "[WHICH=]HOME",
      description =
          "The JDK for every runtime, or for a version, its prefix or a variant. Repeatable. Default: the newest installed JDK that every Spark supports.")
  List<String> javaHomes = new ArrayList<>();

  @Option(names = "--heap", paramLabel = "SIZE", description = "The driver's heap. Default: 2g.")
  @Nullable String heap;

  @Option(
      names = "--stack",
      paramLabel = "SIZE",
      description = "Each thread's stack. Default: the JVM's.")
  @Nullable String stack;

  @Option(
      names = "--master",
      paramLabel = "URL",
      description = "Executes on this cluster. Default: local[2].")
  @Nullable String master;

  @Option(
      names = "--offline",
      arity = "0..1",
      paramLabel = "true|false",
      description = "Uses only the local Maven repository.")
  boolean offline;

  /** The Spark once for each chosen API. */
  List<SparkDistribution> withEachApi(SparkDistribution spark) {
    return apis.isEmpty()
        ? List.of(spark)
        : apis.stream()
            .distinct()
            .map(api -> api == Api.CONNECT ? spark.withConnect() : spark)
            .toList();
  }

  Releases releases() {
    return new Releases(offline);
  }

  RuntimeVariants runtimes(List<String> variants) {
    List<String> shared = new ArrayList<>(settings);
    if (master != null) {
      shared.add("spark.master=" + master);
    }
    if (heap != null) {
      if (Amounts.kilobytes(heap) < SMALLEST_HEAP_KB) {
        throw new BadInput("--heap " + heap + " is too small: Spark needs at least 512m");
      }
      shared.add("-Xmx" + (Amounts.kilobytes(heap) >> 10) + "m");
    }
    if (stack != null) {
      shared.add("-Xss" + Amounts.kilobytes(stack) + "k");
    }
    shared.addAll(jvmOptions);
    return new RuntimeVariants(shared, variants, JavaOption.parseAll(javaHomes));
  }
}
