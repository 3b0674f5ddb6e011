package projectionbench.harness.cli;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.analyse.Verdict;
import projectionbench.harness.input.Experiment;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.model.Catalog;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Shard;
import projectionbench.harness.present.text.Findings;
import projectionbench.harness.store.StoredRun;

@Command(
    name = "check",
    description = "Verifies that every strategy gives the right answer. Times nothing.")
final class CheckCommand extends MeasuringCommand {
  @Mixin SparkOptions sparks;

  @Override
  public Integer call() throws IOException {
    Catalog catalog = Catalog.load();
    Experiment.Scope scope = what.scope(catalog, "check", Shard.WHOLE);
    List<RuntimeSpec> targets = sparks.targets(catalog, where);
    Method method = new Method(Method.Mode.PROBE, 1, timeoutMillis(scope.suite().timeoutMillis()));
    Experiment experiment = Experiment.of(scope, Plan.Purpose.RUN, method, targets);
    Path folder = Files.createTempDirectory("projection-bench-check");
    try {
      measure(
          experiment,
          manifest(experiment, 0L),
          folder,
          runner -> runner.measure(targets, scope.cases()));
      return report(Analysis.of(StoredRun.read(folder)));
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  private int report(Analysis run) {
    boolean passed = run.results().stream().noneMatch(result -> result.status().isFailure());
    run.results().stream()
        .filter(result -> !result.ok())
        .map(result ->
            result.status().isFailure()
                ? result.cell() + ": " + result.status() + ": " + result.message()
                : "%s %s/%s: unsupported: %s"
                    .formatted(
                        result.cell().runtime(),
                        result.benchCase().workload(),
                        result.benchCase().strategy(),
                        result.message()))
        .distinct()
        .forEach(out()::println);
    for (Comparison comparison : run.comparisons(Verdict.DEFAULT_THRESHOLD)) {
      for (Change change : comparison.changes().stream().filter(Change::answersDiffer).toList()) {
        out()
            .println(
                change.candidate().cell()
                    + ": the answer differs from "
                    + comparison.baseline()
                    + "'s"
                    + change.firstStep());
        passed = false;
      }
    }
    for (var runtime : run.plan().runtimeIds()) {
      var counts =
          run.results(runtime).stream()
              .collect(groupingBy(Result::status, TreeMap::new, counting()));
      List<String> parts =
          counts.entrySet().stream().map(e -> e.getValue() + " " + e.getKey()).toList();
      String unchecked = Findings.uncheckedColumns(run.results(runtime));
      out().println("Spark " + runtime + ": " + String.join(", ", parts) + unchecked);
    }
    return passed ? Main.DONE : Main.WRONG_OR_REGRESSED;
  }
}
