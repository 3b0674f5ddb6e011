package projectionbench.harness.run;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.apache.commons.math3.stat.StatUtils;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.LogMean;
import projectionbench.harness.input.Experiment;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.input.RuntimeVariants;
import projectionbench.harness.input.Selection;
import projectionbench.harness.input.SparkDistribution;
import projectionbench.harness.input.Suite;
import projectionbench.harness.input.UserData;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Catalog;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Shard;
import projectionbench.harness.run.fork.Fork;
import projectionbench.harness.run.fork.Reply;
import projectionbench.harness.run.launch.JdkSelection;
import projectionbench.harness.run.launch.Launcher;
import projectionbench.harness.run.launch.Releases;
import projectionbench.harness.run.log.RunLog;
import projectionbench.harness.run.schedule.WarmUp;
import projectionbench.harness.store.Timing;
import projectionbench.workloads.protocol.Request;

/**
 * Prints what sharing a fork does to a cell's time. A shared fork takes turns with a JVM that has
 * the default JIT and has run only that cell, for as long as {@code --isolate} warms one. Since the
 * two alternate, the machine's drift cancels.
 */
public final class SharingBias {
  private static final double SIDE_BY_SIDE_SECONDS = 10;
  private static final int ISOLATED_CALLS_IN_A_ROW = 2;

  private final RunLog log =
      new RunLog(new PrintWriter(System.err, true, StandardCharsets.UTF_8), false, false);
  private final Random random = new Random(1);
  private final Experiment.Scope scope;
  private final List<RuntimeSpec> targets;

  private SharingBias(String suite, String spark) {
    Catalog catalog = Catalog.load();
    Selection all = new Selection(List.of(), List.of(), Map.of());
    scope =
        Experiment.Scope.of(catalog, Suite.load(suite, catalog), all, UserData.NONE, Shard.WHOLE);
    targets =
        new RuntimeVariants(List.of(), List.of(), List.of())
            .targets(List.of(SparkDistribution.parse(spark)));
  }

  /** Takes a suite, a Spark version, and n, to measure every nth cell of the suite. */
  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    new SharingBias(args[0], args[1]).print(Integer.parseInt(args[2]));
  }

  private void print(int step) {
    List<Double> ratios = new ArrayList<>();
    try (Fork shared = fork(Method.Mode.SHARED)) {
      scope
          .cases()
          .forEach(benchCase -> shared.call(benchCase, 1, request -> request.verify = true));
      List<Case> cheap =
          scope.cases().stream()
              .filter(it -> shared.latestMillis(it) < WarmUp.CHEAP_MILLIS)
              .toList();
      new WarmUp(shared, cheap, benchCase -> {}).run(log::trace);
      for (int i = 0; i < scope.cases().size(); i += step) {
        ratios.add(sharedOverIsolated(shared, scope.cases().get(i)));
      }
    }
    Estimate mean = LogMean.of(ratios).estimate();
    System.out.printf(
        "shared over isolated: median %.2f, geometric mean %.2f (%.2f to %.2f)%n",
        StatUtils.percentile(ratios.stream().mapToDouble(it -> it).toArray(), 50),
        mean.value(),
        mean.low(),
        mean.high());
  }

  private double sharedOverIsolated(Fork shared, Case benchCase) {
    List<Case> neighbours =
        scope.cases().stream()
            .filter(other -> other.workload().equals(benchCase.workload()))
            .toList();
    List<Double> ratios = new ArrayList<>();
    try (Fork isolated = fork(Method.Mode.PROBE)) {
      callFor(isolated, benchCase, Request.ISOLATED_WARM_UP_SECONDS);
      double end = isolated.ageSeconds() + SIDE_BY_SIDE_SECONDS;
      while (isolated.ageSeconds() < end) {
        // In a run, a cell's call follows that of another cell.
        shared.time(neighbours.get(random.nextInt(neighbours.size())), 1);
        ratios.add(
            millis(shared.time(benchCase, 1))
                / millis(isolated.time(benchCase, ISOLATED_CALLS_IN_A_ROW)));
      }
    }
    Estimate ratio = LogMean.of(ratios).estimate();
    System.out.printf(
        "%.2f (%.2f to %.2f) %s%n", ratio.value(), ratio.low(), ratio.high(), benchCase);
    return ratio.value();
  }

  private static void callFor(Fork fork, Case benchCase, double seconds) {
    double end = fork.ageSeconds() + seconds;
    while (fork.ageSeconds() < end) {
      fork.time(benchCase, (int) Math.max(1, 1000 / fork.latestMillis(benchCase)));
    }
  }

  /** The last call, which in the isolated fork follows one of the same cell, as it does in JMH. */
  private static double millis(Reply reply) {
    Timing last = reply.timings.get(reply.timings.size() - 1);
    return last.running();
  }

  private Fork fork(Method.Mode mode) {
    Method method = new Method(mode, 1, scope.suite().timeoutMillis());
    Experiment experiment = Experiment.of(scope, Plan.Purpose.RUN, method, targets);
    JdkSelection jdks = JdkSelection.of(targets, Plan.Purpose.RUN, _ -> Optional.empty());
    Launcher launcher = new Launcher(experiment, new Releases(false), jdks, log);
    return new Fork(launcher, targets.get(0), experiment.plan(), log, environment -> {});
  }
}
