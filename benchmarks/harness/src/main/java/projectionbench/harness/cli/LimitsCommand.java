package projectionbench.harness.cli;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.input.Experiment;
import projectionbench.harness.input.Experiment.Scope;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.model.Axis;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Catalog;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Shard;
import projectionbench.harness.model.Workload;
import projectionbench.harness.search.LimitSearch;
import projectionbench.workloads.protocol.PipelineSpec;

@Command(
    name = "limits",
    description =
        "Finds the largest size at which each strategy works within --timeout (by default 10s), --heap and --stack.")
final class LimitsCommand extends MeasuringCommand {
  private static final long DEFAULT_TIMEOUT_MILLIS = 10_000;

  @Mixin SparkOptions sparks;
  @Mixin OutOptions output;

  @Option(
      names = "--axis",
      paramLabel = "AXIS",
      description = "The axis to grow. Default: the workload's first.")
  @Nullable String axisName;

  @Option(
      names = "--max",
      paramLabel = "SIZE",
      description = "The largest size to try. Default: the axis's limit.")
  @Nullable String max;

  @Override
  public Integer call() throws IOException {
    if (what.namesNoWorkload()) {
      what.workloads.add("add-columns");
    }
    Catalog catalog = Catalog.load();
    Scope selected = what.scope(catalog, "quick", Shard.WHOLE);
    if (selected.workloads().size() > 1) {
      throw new BadInput("limits searches one workload at a time. Name it with --workload");
    }
    Workload workload = selected.workloads().get(0);
    if (workload.axes().isEmpty()) {
      throw new BadInput(workload.name() + " has no size to grow. Let its input method take rows");
    }
    Axis axis = axisName == null ? workload.axes().get(0) : workload.axis(axisName);
    if (!axis.numeric() || !selected.cases().get(0).params().has(axis.name())) {
      throw new BadInput(axis.name() + " is not a size that can grow here");
    }

    int largest = max == null ? axis.max() : Integer.parseInt(axis.accept(max));
    if (largest < 1) {
      throw new BadInput("--max must be at least 1, not " + largest);
    }
    PipelineSpec pipeline = selected.data().pipeline();
    int ceiling =
        pipeline != null && axis.name().equals("steps")
            ? Math.min(largest, pipeline.steps.size())
            : largest;

    List<Case> starts = LimitSearch.starts(selected.cases(), workload, axis, ceiling);
    List<RuntimeSpec> targets = sparks.targets(catalog, where);
    Scope scope =
        new Scope(selected.suite(), selected.workloads(), starts, selected.data(), Shard.WHOLE);
    Method method = new Method(Method.Mode.PROBE, 1, timeoutMillis(DEFAULT_TIMEOUT_MILLIS));
    Analysis analysis =
        measureAndReport(
            Experiment.of(scope, Plan.Purpose.LIMITS, method, targets, axis.name()),
            output,
            runner -> {
              LimitSearch search = new LimitSearch(runner, axis, ceiling);
              targets.forEach(target -> starts.forEach(start -> search.run(target, start)));
            });
    RunSummary.print(out(), analysis, output.folder());
    return exitStatus(analysis);
  }
}
