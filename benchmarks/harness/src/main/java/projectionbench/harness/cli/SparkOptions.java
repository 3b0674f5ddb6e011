package projectionbench.harness.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.input.RuntimeVariants;
import projectionbench.harness.input.SparkDistribution;
import projectionbench.harness.model.Catalog;

/** The options that choose runtimes. */
final class SparkOptions {
  @Option(
      names = "--spark",
      split = ",",
      paramLabel = "VERSION",
      description =
          "Versions such as 3.5.10 or 3.5.10_2.13, or Spark homes. The first is the baseline.")
  List<String> sparks = new ArrayList<>();

  @Option(
      names = "--variant",
      paramLabel = "NAME:KEY=VALUE",
      description = "A Spark setting or JVM option, compared as if it were a version. Repeatable.")
  List<String> variants = new ArrayList<>();

  List<RuntimeSpec> targets(Catalog catalog, LaunchOptions where) {
    List<String> typed = sparks.isEmpty() ? List.of(catalog.defaultSpark()) : sparks;
    RuntimeVariants runtimes = where.runtimes(variants);
    List<RuntimeSpec> targets =
        runtimes.targets(
            typed.stream()
                .map(SparkDistribution::parse)
                .map(where::withEachApi)
                .flatMap(List::stream)
                .toList());
    runtimes.requireJavaHomesUsed(targets);
    return targets;
  }
}
