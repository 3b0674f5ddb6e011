package projectionbench.harness.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import projectionbench.harness.input.Experiment.Scope;
import projectionbench.harness.input.PipelineFile;
import projectionbench.harness.input.Selection;
import projectionbench.harness.input.Suite;
import projectionbench.harness.input.UserData;
import projectionbench.harness.input.UserJars;
import projectionbench.harness.io.UserText;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Catalog;
import projectionbench.harness.model.Shard;
import projectionbench.harness.model.Workload;
import projectionbench.workloads.protocol.PipelineSpec;

/** The options that choose cases. */
final class CaseOptions {
  @Parameters(
      arity = "0..1",
      paramLabel = "SUITE",
      completionCandidates = Completions.Suites.class,
      description = "quick, standard, full, check or a YAML file.")
  @Nullable String suite;

  @Option(
      names = "--workload",
      completionCandidates = Completions.Workloads.class,
      split = ",",
      paramLabel = "WORKLOAD",
      description = "Only these workloads.")
  List<String> workloads = new ArrayList<>();

  @Option(
      names = "--strategy",
      completionCandidates = Completions.Strategies.class,
      split = ",",
      paramLabel = "STRATEGY",
      description = "Only these strategies.")
  List<String> strategies = new ArrayList<>();

  @Option(
      names = "--param",
      paramLabel = "AXIS=VALUES",
      description = "An axis's values, such as columns=10,100. Repeatable.")
  List<String> params = new ArrayList<>();

  @Option(
      names = "--pipeline",
      paramLabel = "FILE",
      description = "Your own chain of steps, in place of a suite.")
  @Nullable Path pipeline;

  @Option(
      names = "--input",
      paramLabel = "FILE",
      description = "Your own data for price-paid or json-cleanse.")
  @Nullable Path input;

  @Option(
      names = "--jar",
      split = ",",
      paramLabel = "FILE",
      description = "Your own workloads or UDFs, and the libraries that they need.")
  List<Path> jars = new ArrayList<>();

  boolean namesNoWorkload() {
    return workloads.isEmpty() && pipeline == null && suite == null && jars.isEmpty();
  }

  Scope scope(Catalog builtIn, String defaultSuite, Shard shard) {
    UserJars.requireReadable(jars);
    List<Path> classPath = jars.stream().map(Path::toAbsolutePath).toList();
    Selection selection = new Selection(workloads, strategies, valuesByAxis());
    if (pipeline == null) {
      if (input != null) {
        UserText.requireFile(input);
      }
      List<Workload> own = UserJars.workloads(jars, builtIn);
      Catalog catalog = builtIn.plus(own);
      Suite chosen =
          suite == null && !jars.isEmpty() && isOwnOrUnnamed(own)
              ? UserJars.suite(own, workloads)
              : Suite.load(Objects.requireNonNullElse(suite, defaultSuite), catalog);
      return Scope.of(catalog, chosen, selection, new UserData(input, null, classPath), shard);
    }
    if (suite != null || input != null || !workloads.stream().allMatch("pipeline"::equals)) {
      throw new BadInput(
          "--pipeline names its own steps and input: drop the suite, --workload and --input");
    }
    PipelineSpec spec = PipelineFile.read(pipeline);
    return Scope.of(
        builtIn,
        PipelineFile.suite(spec, builtIn),
        selection,
        new UserData(null, spec, classPath),
        shard);
  }

  private boolean isOwnOrUnnamed(List<Workload> own) {
    return own.stream().map(Workload::name).toList().containsAll(workloads);
  }

  private Map<String, List<String>> valuesByAxis() {
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (String typed : params) {
      String[] parts = typed.split("=", 2);
      if (parts.length < 2) {
        throw new BadInput("--param " + typed + " has no values. Write it as columns=10,100");
      }
      values
          .computeIfAbsent(parts[0].strip(), axis -> new ArrayList<>())
          .addAll(List.of(parts[1].split(",", -1)));
    }
    return values;
  }
}
