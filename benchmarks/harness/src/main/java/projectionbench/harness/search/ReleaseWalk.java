package projectionbench.harness.search;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Pair;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.input.Experiment;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Plan;
import projectionbench.harness.run.Runner;
import projectionbench.harness.store.Environment;

/** Measures the releases that a bisection asks about, each of them once. */
public final class ReleaseWalk {
  private final Runner runner;
  private final List<RuntimeSpec> releases;
  private final double threshold;
  private @Nullable Case followed;

  /** Takes every release from one end to the other, oldest first. */
  public ReleaseWalk(Runner runner, List<RuntimeSpec> releases, double threshold) {
    this.runner = runner;
    this.releases = releases;
    this.threshold = threshold;
  }

  /** The first comparison covers every case. The one that changed most is followed from then on. */
  public Bisection run() {
    Bisection found =
        Bisection.find(releases.stream().map(t -> t.id().spark()).toList(), this::between);
    Change step = found.step();
    return found.withJdks(getJdkVersion(step.baseline()), getJdkVersion(step.candidate()));
  }

  private String getJdkVersion(Result result) {
    return runner
        .folder()
        .manifest()
        .environment(result.cell().runtime())
        .map(Environment::jdk)
        .orElse("");
  }

  private Change between(String older, String newer) {
    List<RuntimeSpec> pair =
        releases.stream().filter(t -> List.of(older, newer).contains(t.id().spark())).toList();
    Plan plan = runner.folder().manifest().plan();
    List<Plan.Setup> visited =
        releases.stream()
            .filter(target -> pair.contains(target) || plan.runtimeIds().contains(target.id()))
            .map(Experiment::setup)
            .toList();
    runner.folder().extend(plan.with(plan.method(), visited, plan.cases()));
    runner.measure(pair, followed == null ? plan.cases() : List.of(followed));

    Analysis run = Analysis.of(runner.folder().snapshot());
    var sides = new Pair(run.side(pair.get(0).id()), run.side(pair.get(1).id()));
    Stream<Change> changes = Comparison.of(List.of(sides), threshold).get(0).changes().stream();
    Change change =
        changes
            .filter(each -> followed == null || each.benchCase().equals(followed))
            .max(Comparator.comparingDouble(ReleaseWalk::weight))
            .orElseThrow();
    followed = change.benchCase();
    return change;
  }

  /** A clear ratio is preferred to a failure, which costs a timeout at every step. */
  static double weight(Change change) {
    if (change.becameSupported()) {
      return -2;
    } else if (!change.verdict().isProven()) {
      return -1;
    }
    return change.ratio() == null ? Math.log(10) : Math.abs(change.logRatio());
  }
}
