package projectionbench.harness.cli;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.input.Experiment;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.model.Catalog;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Shard;
import projectionbench.harness.run.log.RunLog;
import projectionbench.harness.run.progress.Forecast;

@Command(name = "run", description = "Measures a suite (by default, quick), then reports.")
final class RunCommand extends MeasuringCommand {
  @Mixin SparkOptions sparks;
  @Mixin MethodOptions how;
  @Mixin ProfileOptions profiling;
  @Mixin OutOptions output;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Measures only this machine's share of the workloads.")
  String shard = "1/1";

  @Option(
      names = "--dry-run",
      description = "Lists the cells and estimates the time. Measures nothing.")
  boolean dryRun;

  @Override
  public Integer call() throws IOException {
    Catalog catalog = Catalog.load();
    Experiment.Scope scope = what.scope(catalog, "quick", Shard.parse(shard));
    List<RuntimeSpec> targets = sparks.targets(catalog, where);
    var method = how.method(scope.suite(), timeoutMillis(scope.suite().timeoutMillis()));
    profiling.requireUsable(method);
    Experiment experiment = Experiment.of(scope, Plan.Purpose.RUN, method, targets);
    if (dryRun) {
      selectJdks(experiment, where.releases(), Optional.empty());
      Plan plan = experiment.plan();
      plan.cells().forEach(out()::println);
      out()
          .printf(
              "%s cells, %s forks each: about %s on 2 cores%n",
              plan.cells().size(),
              method.forks(),
              RunLog.roughly(new Forecast(plan).wholeRunSeconds() + profiling.seconds(plan)));
      return Main.DONE;
    }
    Analysis analysis =
        measureAndReport(
            experiment,
            output,
            runner -> {
              runner.measure(targets, scope.cases());
              profiling.run(runner.profiler(), targets);
            });
    RunSummary.print(out(), analysis, output.folder());
    return exitStatus(analysis);
  }
}
