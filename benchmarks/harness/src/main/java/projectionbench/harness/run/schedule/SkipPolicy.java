package projectionbench.harness.run.schedule;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Params;
import projectionbench.harness.model.Plan;
import projectionbench.harness.run.log.RunLog;
import projectionbench.harness.store.RunFolder;
import projectionbench.harness.store.Status;
import projectionbench.harness.store.Timing;

/** Tells from a strategy's smaller sizes when a larger one is not worth starting. */
public final class SkipPolicy {
  /** How far past the timeout the forecast must be, so that noise cannot skip a size that works. */
  private static final double MARGIN = 4;

  private static final double TRUSTED_FROM_MILLIS = 1000;
  private static final double TRUSTED_STEP = 1.5;
  private static final Set<Status> GROWS_WITH_SIZE =
      Set.of(
          Status.TIMEOUT,
          Status.STACK_OVERFLOW,
          Status.TOO_DEEP,
          Status.OUT_OF_MEMORY,
          Status.FAILED);

  private final RunFolder folder;
  private final Map<Cell, Double> openingMillis = new HashMap<>();

  public SkipPolicy(RunFolder folder) {
    this.folder = folder;
  }

  public void learn(Cell cell, double millis) {
    openingMillis.put(cell, millis);
  }

  /** The time of a call, as well as it is known so far; infinite if it is not. */
  public double roughMillis(Cell cell) {
    return folder.observations(cell).stream()
        .flatMap(seen -> seen.timings().stream())
        .map(Timing::total)
        .findFirst()
        .orElseGet(() -> openingMillis.getOrDefault(cell, Double.POSITIVE_INFINITY));
  }

  public Optional<String> reasonToSkip(Cell cell) {
    if (!folder.observations(cell).isEmpty()) {
      return Optional.empty();
    }
    Plan plan = folder.manifest().plan();
    List<Cell> smaller =
        plan.cases().stream()
            .filter(cell.benchCase()::covers)
            .map(benchCase -> new Cell(cell.runtime(), benchCase))
            .toList();
    Optional<String> failure =
        smaller.stream()
            .flatMap(other -> folder.observations(other).stream())
            .filter(seen -> GROWS_WITH_SIZE.contains(seen.status()))
            .findFirst()
            .map(seen -> seen.status() + " at " + seen.cell().benchCase().params());
    return failure.or(() ->
        plan.workload(cell.benchCase().workload()).axes().stream()
            .filter(axis -> axis.numeric() && cell.benchCase().params().has(axis.name()))
            .map(axis -> forecastMillis(cell, axis.name(), smaller))
            .filter(millis -> millis > MARGIN * plan.method().timeoutMillis())
            .findFirst()
            .map(millis -> "smaller sizes put a call at " + RunLog.roughly(millis / 1e3)));
  }

  /** Extends a power law through the two nearest sizes. It errs low, so it never skips too much. */
  private double forecastMillis(Cell cell, String axis, List<Cell> smaller) {
    Params others = cell.benchCase().params().without(axis);
    List<Cell> line =
        smaller.stream()
            .filter(each -> each.benchCase().params().without(axis).equals(others))
            .filter(each -> Double.isFinite(roughMillis(each)))
            .sorted(Comparator.comparingDouble(each -> -size(each, axis)))
            .toList();
    if (line.size() < 2) {
      return 0;
    }
    double step = size(line.get(0), axis) / size(line.get(1), axis);
    double millis = roughMillis(line.get(0));
    if (millis < TRUSTED_FROM_MILLIS || step < TRUSTED_STEP) {
      return 0;
    }
    double exponent = Math.log(millis / roughMillis(line.get(1))) / Math.log(step);
    return millis * Math.pow(size(cell, axis) / size(line.get(0), axis), exponent);
  }

  private static double size(Cell cell, String axis) {
    return cell.benchCase().params().size(axis);
  }
}
