package projectionbench.harness.analyse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import projectionbench.harness.model.Axis;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.RuntimeId;

/**
 * One strategy on one runtime, swept along one axis with the others held still.
 *
 * @param benchCase the workload, the strategy, and the values of the other axes
 * @param points smallest first
 */
public record Series(
    RuntimeId runtime, Case benchCase, String axis, List<Result> points, Growth growth) {
  private record Key(RuntimeId runtime, Case benchCase, String axis) {}

  /** Every sweep of two sizes or more. */
  static List<Series> of(Plan plan, List<Result> results) {
    Map<Key, List<Result>> sweeps = new LinkedHashMap<>();
    for (Result result : results) {
      Case benchCase = result.benchCase();
      for (Axis axis : plan.workload(benchCase.workload()).axes()) {
        if (axis.numeric() && benchCase.params().has(axis.name())) {
          Case rest = benchCase.at(benchCase.params().without(axis.name()));
          Key key = new Key(result.cell().runtime(), rest, axis.name());
          sweeps.computeIfAbsent(key, unseen -> new ArrayList<>()).add(result);
        }
      }
    }
    List<Series> all = new ArrayList<>();
    sweeps.forEach((key, points) -> {
      if (points.size() > 1) {
        points.sort(Comparator.comparingInt(point -> point.benchCase().params().size(key.axis())));
        all.add(new Series(key.runtime(), key.benchCase(), key.axis(), points, fit(key, points)));
      }
    });
    return all;
  }

  private static Growth fit(Key key, List<Result> points) {
    Map<Integer, List<Double>> forksBySize = new LinkedHashMap<>();
    points.stream()
        .filter(Result::ok)
        .forEach(point ->
            forksBySize.put(
                point.benchCase().params().size(key.axis()), point.measured().forkMillis()));
    return GrowthFit.of(forksBySize);
  }

  public int sizeOf(Result point) {
    return point.benchCase().params().size(axis);
  }

  public Optional<Result> firstFailure() {
    return points.stream().filter(point -> !point.ok()).findFirst();
  }

  /** The largest size below the first failure. */
  public Optional<Result> largestWorking() {
    return points.stream().takeWhile(Result::ok).reduce((smaller, larger) -> larger);
  }
}
