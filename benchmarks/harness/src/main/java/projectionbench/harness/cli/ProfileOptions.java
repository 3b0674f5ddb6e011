package projectionbench.harness.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Plan;
import projectionbench.harness.run.profile.CellProfiler;
import projectionbench.harness.run.schedule.WarmUp;
import projectionbench.workloads.protocol.Request;

/** The options that profile cells once they are timed. */
final class ProfileOptions {
  @Option(
      names = "--profile",
      description = "Gives each cell a flame graph, from extra calls after the timing.")
  boolean flameGraphs;

  @Option(
      names = "--prof",
      paramLabel = "NAME",
      description = "With --isolate, runs each cell once more under this JMH profiler. Repeatable.")
  List<String> jmhProfilers = new ArrayList<>();

  void requireUsable(Method method) {
    if (!jmhProfilers.isEmpty() && method.mode() != Method.Mode.ISOLATED) {
      throw new BadInput("--prof needs a JMH fork for each cell: add --isolate, or use --profile");
    }
    jmhProfilers.forEach(CellProfiler::requireJmhProfiler);
    if (flameGraphs) {
      CellProfiler.requireAsyncProfiler();
    }
  }

  void run(CellProfiler profiler, List<RuntimeSpec> targets) {
    if (flameGraphs) {
      targets.forEach(profiler::sampleStacks);
    }
    if (!jmhProfilers.isEmpty()) {
      targets.forEach(target -> profiler.runJmhProfilers(target, jmhProfilers));
    }
  }

  /** A rough guess at the time that profiling adds. */
  double seconds(Plan plan) {
    double sampling =
        plan.runtimes().size() * WarmUp.LONGEST_SECONDS
            + plan.cells().size() * 1.5 * CellProfiler.CELL_SECONDS;
    double forks = plan.cells().size() * 1.25 * Request.ISOLATED_WARM_UP_SECONDS;
    return (flameGraphs ? sampling : 0) + (jmhProfilers.isEmpty() ? 0 : forks);
  }
}
