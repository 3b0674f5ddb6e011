package projectionbench.harness.run.progress;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Plan;
import projectionbench.harness.run.schedule.TimeBudget;
import projectionbench.harness.run.schedule.WarmUp;
import projectionbench.workloads.protocol.Request;

/**
 * Guesses wall times from the sizes of cases, and corrects the guesses by what they turn out to be.
 */
public final class Forecast {
  private static final double START_SECONDS = 5;

  private final Plan plan;
  private final Map<Cell, Double> callSeconds = new HashMap<>();
  private final Correction openings = new Correction();
  private final Correction timings = new Correction();

  public Forecast(Plan plan) {
    this.plan = plan;
  }

  /** Actual time over guessed time, for one kind of work. It starts at 1. */
  private static final class Correction {
    private double guessed = 5;
    private double took = 5;

    void learn(double guess, double seconds) {
      guessed += guess;
      took += seconds;
    }

    double apply(double guess) {
      return guess * took / guessed;
    }
  }

  public double wholeRunSeconds() {
    double seconds = plan.method().forks() * timingSeconds(plan.cells());
    for (var runtime : plan.runtimeIds()) {
      List<Cell> cells =
          plan.cases().stream().map(benchCase -> new Cell(runtime, benchCase)).toList();
      seconds += forkSeconds(cells, 0);
      seconds += (plan.method().forks() - 1) * forkSeconds(isShared() ? List.of() : cells, 0);
    }
    return seconds;
  }

  void learnOpening(Cell cell, double seconds) {
    openings.learn(openingGuess(cell.benchCase()), seconds);
  }

  public void learnCall(Cell cell, double seconds) {
    callSeconds.put(cell, seconds);
  }

  void learnTiming(List<Cell> cells, double seconds) {
    timings.learn(timingGuess(cells), seconds);
  }

  /** Seconds until a fork of this age has checked these cells' answers and, if shared, is warm. */
  double forkSeconds(List<Cell> toOpen, double ageSeconds) {
    double opening =
        openings.apply(toOpen.stream().mapToDouble(it -> openingGuess(it.benchCase())).sum());
    double start = Math.max(0, 3 * START_SECONDS - ageSeconds);
    return switch (plan.method().mode()) {
      case SHARED ->
          Math.max(start + opening + WarmUp.SHORTEST_SECONDS, WarmUp.LONGEST_SECONDS - ageSeconds);
      case PROBE, STEADY -> start + opening;
      case ISOLATED, COLD -> opening;
    };
  }

  /** Seconds for one round's timed calls of these cells in shared forks; 0 for other methods. */
  double timingSeconds(List<Cell> cells) {
    return isShared() ? timings.apply(timingGuess(cells)) : 0;
  }

  private double timingGuess(List<Cell> cells) {
    double share = TimeBudget.cellSeconds(plan);
    return cells.stream()
        .mapToDouble(
            cell -> Math.max(share, callSeconds.getOrDefault(cell, callGuess(cell.benchCase()))))
        .sum();
  }

  private double openingGuess(Case benchCase) {
    double call = callGuess(benchCase);
    return switch (plan.method().mode()) {
      case SHARED, PROBE -> 0.4 + call;
      case STEADY -> 0.6 + call;
      case COLD -> 2 * START_SECONDS + 2 * call;
      case ISOLATED ->
          START_SECONDS
              + Request.ISOLATED_WARM_UP_SECONDS
              + Request.ISOLATED_ITERATIONS * Math.max(1, call);
    };
  }

  private double callGuess(Case benchCase) {
    double width = Math.max(size(benchCase, "columns"), size(benchCase, "steps"));
    boolean chained =
        plan.workload(benchCase.workload()).baseline().name().equals(benchCase.strategy());
    double call =
        width * size(benchCase, "rows") / 5e7 + (chained ? Math.pow(width / 200, 2) : width / 1000);
    return Math.min(call, plan.method().timeoutMillis() / 1e3);
  }

  private boolean isShared() {
    return plan.method().mode() == Method.Mode.SHARED;
  }

  private static double size(Case benchCase, String axis) {
    return benchCase.params().has(axis) ? benchCase.params().size(axis) : 1;
  }
}
