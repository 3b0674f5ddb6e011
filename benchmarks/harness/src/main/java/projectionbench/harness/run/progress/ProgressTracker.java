package projectionbench.harness.run.progress;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleSupplier;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.run.log.RunLog;
import projectionbench.harness.run.schedule.RuntimeRound;
import projectionbench.harness.store.RunFolder;

/** Shows how much of a measurement is done, and how long the rest will take. */
public final class ProgressTracker {
  /** Counting what is left looks at every cell, which is too slow to do for each short call. */
  private static final double UPDATE_SECONDS = 1;

  private final RunFolder folder;
  private final Forecast forecast;
  private final RunLog log;
  private final DoubleSupplier clockSeconds;
  private final Method method;
  private final List<Cell> cells;
  private final Set<Cell> checked = new HashSet<>();

  // These describe the present round.
  private int round;
  private final Map<RuntimeId, Double> forkAges = new HashMap<>();
  private final Set<RuntimeId> warm = new HashSet<>();
  private List<Cell> workload = List.of();
  private double workloadStart;
  private double shownAt = Double.NEGATIVE_INFINITY;

  public ProgressTracker(
      RunFolder folder,
      Forecast forecast,
      RunLog log,
      DoubleSupplier clockSeconds,
      List<Cell> cells) {
    this.folder = folder;
    this.forecast = forecast;
    this.log = log;
    this.clockSeconds = clockSeconds;
    this.cells = cells;
    method = folder.manifest().plan().method();
  }

  public void startRound(int number) {
    round = number;
    forkAges.clear();
    warm.clear();
  }

  public void starting(RuntimeRound part, Runnable work) {
    show(part.target.id() + " starting");
    forkAges.merge(part.target.id(), timed(work), Double::sum);
  }

  public void opening(RuntimeRound part, Case benchCase, Runnable work) {
    Cell cell = part.cell(benchCase);
    show(cell.runtime() + (isShared() ? " checking " : " ") + benchCase);
    double seconds = timed(work);
    forecast.learnOpening(cell, seconds);
    forkAges.merge(cell.runtime(), seconds, Double::sum);
    checked.add(cell);
  }

  public void warming(RuntimeRound part, Runnable work) {
    show(part.target.id() + " warming up");
    work.run();
    warm.add(part.target.id());
  }

  public void timing(List<Cell> due, Runnable work) {
    workload = due;
    workloadStart = clockSeconds.getAsDouble();
    shownAt = Double.NEGATIVE_INFINITY;
    forecast.learnTiming(due, timed(work));
    workload = List.of();
  }

  public void calling(Cell cell) {
    if (clockSeconds.getAsDouble() - shownAt >= UPDATE_SECONDS) {
      show(cell.toString());
    }
  }

  private void show(String doing) {
    shownAt = clockSeconds.getAsDouble();
    List<Cell> now = pending(round);
    List<Cell> later = pending(round + 1);
    int roundsLeft = method.forks() - round;
    Set<Cell> begun = new HashSet<>(workload);
    double seconds =
        Math.max(0, forecast.timingSeconds(workload) - (shownAt - workloadStart))
            + forecast.timingSeconds(now.stream().filter(it -> !begun.contains(it)).toList())
            + roundsLeft * forecast.timingSeconds(later);
    for (RuntimeId runtime : now.stream().map(Cell::runtime).distinct().toList()) {
      if (!warm.contains(runtime)) {
        List<Cell> toOpen = of(runtime, now).stream().filter(this::needsOpening).toList();
        seconds += forecast.forkSeconds(toOpen, forkAges.getOrDefault(runtime, 0.0));
      }
    }
    for (RuntimeId runtime : later.stream().map(Cell::runtime).distinct().toList()) {
      seconds += roundsLeft * forecast.forkSeconds(isShared() ? List.of() : of(runtime, later), 0);
    }
    int total = cells.size() * method.forks();
    log.status(total - now.size() - roundsLeft * later.size(), total, seconds, doing);
  }

  private boolean needsOpening(Cell cell) {
    return !isShared() || (!checked.contains(cell) && folder.observations(cell).isEmpty());
  }

  private boolean isShared() {
    return method.mode() == Method.Mode.SHARED;
  }

  private double timed(Runnable work) {
    double start = clockSeconds.getAsDouble();
    work.run();
    return clockSeconds.getAsDouble() - start;
  }

  private List<Cell> pending(int number) {
    return cells.stream().filter(cell -> !folder.isDone(cell, number)).toList();
  }

  private static List<Cell> of(RuntimeId runtime, List<Cell> cells) {
    return cells.stream().filter(cell -> cell.runtime().equals(runtime)).toList();
  }
}
