package projectionbench.harness.figures;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Gate;
import projectionbench.harness.analyse.GateResult;
import projectionbench.harness.analyse.Verdict;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.store.Manifest;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.StoredRun;
import projectionbench.harness.store.Timing;
import projectionbench.workloads.protocol.Metric;

/**
 * Prints the error rates of comparisons on real forks. It takes a run of equal runtimes, and tries
 * every way of choosing a baseline and a candidate among each round's forks.
 */
public final class ErrorRates {
  private static final double SLOW_DOWN = 1.5;

  private final StoredRun run;
  private final Plan plan;
  private final List<List<RuntimeId>> orders = new ArrayList<>();

  private ErrorRates(StoredRun run) {
    this.run = run;
    plan = run.manifest().plan();
    for (RuntimeId one : plan.runtimeIds()) {
      plan.runtimeIds().stream()
          .filter(other -> !other.equals(one))
          .forEach(other -> orders.add(List.of(one, other)));
    }
  }

  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    new ErrorRates(StoredRun.read(Path.of(args[0]))).print();
  }

  private void print() {
    int choices = (int) Math.pow(orders.size(), plan.method().forks());
    DescriptiveStatistics widths = new DescriptiveStatistics();
    Map<GateResult.Outcome, Integer> outcomes = new EnumMap<>(GateResult.Outcome.class);
    double covered = 0;
    double settled = 0;
    double caught = 0;
    for (int choice = 0; choice < choices; choice++) {
      Comparison equal = compare(choice, benchCase -> 1);
      outcomes.merge(GateResult.of(Gate.TIME, List.of(equal)).outcome(), 1, Integer::sum);
      for (Change change : equal.changes()) {
        widths.addValue(Math.sqrt(change.ratio().high() / change.ratio().low()) - 1);
        covered += change.ratio().contains(1) ? 1 : 0;
        settled += change.verdict() == Verdict.INCONCLUSIVE ? 0 : 1;
      }
      Case slowed = plan.cases().get(choice % plan.cases().size());
      Change worst =
          compare(choice, benchCase -> benchCase.equals(slowed) ? SLOW_DOWN : 1).changes().get(0);
      caught += worst.benchCase().equals(slowed) && worst.verdict() == Verdict.SLOWER ? 1 : 0;
    }
    System.out.printf(
        """
        %d comparisons of equal runtimes, drawn from the same %d JVMs:
          median interval: %.1f%% to each side
          intervals that hold 1: %.1f%%
          cells settled: %.1f%%
          the gate: %s
          one cell's times scaled by %.1f, each in turn, are called slower: %.1f%%
        """,
        choices,
        plan.runtimes().size() * plan.method().forks(),
        100 * widths.getPercentile(50),
        100 * covered / widths.getN(),
        100 * settled / widths.getN(),
        outcomes,
        SLOW_DOWN,
        100 * caught / choices);
  }

  /** The digits of {@code choice} pick each round's two forks. */
  private Comparison compare(int choice, ToDoubleFunction<Case> candidateScale) {
    List<Observation> chosen = new ArrayList<>();
    for (Observation seen : run.observations()) {
      int digit = choice / (int) Math.pow(orders.size(), seen.round() - 1) % orders.size();
      int side = orders.get(digit).indexOf(seen.cell().runtime());
      if (side >= 0) {
        Case benchCase = seen.cell().benchCase();
        double scale = side == 0 ? 1 : candidateScale.applyAsDouble(benchCase);
        chosen.add(
            new Observation(
                new Cell(plan.runtimeIds().get(side), benchCase),
                seen.round(),
                seen.status(),
                "",
                seen.timings().stream().map(call -> scaled(call, scale)).toList(),
                Map.of(),
                true,
                null));
      }
    }
    Plan two = plan.with(plan.method(), plan.runtimes().subList(0, 2), plan.cases());
    Manifest manifest = run.manifest().with(two, run.manifest().learned());
    return Analysis.of(new StoredRun(manifest, chosen))
        .comparisons(Verdict.DEFAULT_THRESHOLD)
        .get(0);
  }

  private static Timing scaled(Timing call, double scale) {
    Map<Metric, Double> metrics = new EnumMap<>(call.metrics());
    metrics.replaceAll((metric, value) -> metric.isCount() ? value : value * scale);
    return new Timing(call.block(), metrics);
  }
}
