package projectionbench.harness.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.input.Experiment;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.input.SparkDistribution;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Catalog;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Shard;
import projectionbench.harness.present.text.Text;
import projectionbench.harness.search.Bisection;
import projectionbench.harness.search.ReleaseWalk;

@Command(
    name = "bisect",
    description =
        "Finds the release where a cell changed. Of several cells, it follows the one that changed most.")
final class BisectCommand extends MeasuringCommand {
  @Option(names = "--good", required = true, paramLabel = "VERSION", description = "One end.")
  String good = "";

  @Option(
      names = "--bad",
      required = true,
      paramLabel = "VERSION",
      description = "The other end, older or newer.")
  String bad = "";

  @Mixin MethodOptions how;
  @Mixin ThresholdOption threshold;
  @Mixin OutOptions output;

  private List<RuntimeSpec> releases = List.of();

  @Override
  public Integer call() throws IOException {
    if (what.namesNoWorkload()) {
      throw new BadInput("name the cell to follow with --workload, --strategy and --param");
    }
    Experiment.Scope scope = what.scope(Catalog.load(), "quick", Shard.WHOLE);
    var method = how.method(scope.suite(), timeoutMillis(scope.suite().timeoutMillis()));
    if (method.mode() == Method.Mode.STEADY) {
      throw new BadInput("bisect follows times, which --gate steady does not measure");
    }
    double fraction = threshold.fraction();
    var runtimes = where.runtimes(List.of());
    releases = runtimes.targets(where.releases().between(end(good), end(bad)));
    runtimes.requireJavaHomesUsed(releases);
    List<RuntimeSpec> ends = List.of(releases.getFirst(), releases.getLast());
    Experiment experiment = Experiment.of(scope, Plan.Purpose.BISECT, method, ends);

    List<Bisection> found = new ArrayList<>();
    Analysis analysis =
        measureAndReport(
            experiment,
            output,
            runner -> found.add(new ReleaseWalk(runner, releases, fraction).run()));
    print(found.get(0));
    RunSummary.print(out(), analysis, output.folder());
    return exitStatus(analysis);
  }

  @Override
  List<RuntimeSpec> getReachableTargets(Experiment experiment) {
    return releases;
  }

  private SparkDistribution end(String typed) {
    List<SparkDistribution> apis = where.withEachApi(SparkDistribution.parse(typed));
    if (apis.size() > 1) {
      throw new BadInput("bisect follows one API. Give --api classic or --api connect");
    }
    return apis.get(0);
  }

  private void print(Bisection found) {
    out().println(found.overall().benchCase());
    out().println("  " + describe(found.overall()));
    if (!found.step().equals(found.overall())) {
      out().println("  " + describe(found.step()));
    }
    if (found.doubt().isEmpty()) {
      out().println("It changed in " + found.after() + ".");
      return;
    }
    out().println("The evidence is too weak to name a release: " + found.doubt() + ".");
    if (found.step().forksNeeded() > 0) {
      out().println("About " + found.step().forksNeeded() + " forks would settle that step.");
    }
  }

  private static String describe(Change change) {
    Estimate ratio = change.ratio();
    String detail =
        ratio == null || change.answersDiffer()
            ? change.note()
            : "%s to %s, %s"
                .formatted(
                    Text.duration(change.baseline().millis()),
                    Text.duration(change.candidate().millis()),
                    Text.ratio(ratio));
    return "%s to %s: %s (%s)"
        .formatted(
            change.baseline().cell().runtime(),
            change.candidate().cell().runtime(),
            change.verdict(),
            detail);
  }
}
