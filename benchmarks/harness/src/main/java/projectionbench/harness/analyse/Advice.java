package projectionbench.harness.analyse;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.model.Params;
import projectionbench.harness.model.Workload;
import projectionbench.harness.store.Status;

/**
 * Which strategy to use for a workload on a runtime: the one that is never far behind the fastest,
 * at any size measured. It is shown at the size where the usual way costs most.
 *
 * @param usual the baseline strategy there, or the first one measured; it may have failed
 * @param best the advised strategy there, which may be the usual one
 * @param asGood other strategies there that the data cannot tell from the advised one
 * @param faster other strategies that are proven faster there, but fall further behind elsewhere
 * @param speedUp absent when the usual way failed
 * @param mattersFrom absent when the advised strategy is not clearly twice as fast
 */
public record Advice(
    Result usual,
    Result best,
    List<Result> asGood,
    List<Result> faster,
    @Nullable Estimate speedUp,
    @Nullable Threshold mattersFrom) {

  private static final double MATTERS = 2;

  /** The smallest size measured from which the advice saves at least half the time. */
  public record Threshold(String axis, int size) {}

  /** Takes one runtime's results and sweeps of the workload. Empty when nothing worked. */
  static Optional<Advice> of(Workload workload, List<Result> results, List<Series> sweeps) {
    List<String> order = workload.strategies().stream().map(Workload.Strategy::name).toList();
    Map<Params, List<Result>> points =
        results.stream()
            .filter(result -> result.status() != Status.UNSUPPORTED)
            .sorted(Comparator.comparingInt(result -> order.indexOf(result.benchCase().strategy())))
            .collect(
                groupingBy(result -> result.benchCase().params(), LinkedHashMap::new, toList()));
    points.values().removeIf(point -> point.stream().noneMatch(Result::ok));
    return points.values().stream()
        .max(
            Comparator.comparing((List<Result> point) -> point.size() > 1)
                .thenComparingInt(point -> -order.indexOf(point.get(0).benchCase().strategy()))
                .thenComparing(point -> point.get(0).ok())
                .thenComparingDouble(point -> point.get(0).ok() ? point.get(0).millis() : 0))
        .map(headline -> at(headline, points, sweeps));
  }

  private static Advice at(
      List<Result> headline, Map<Params, List<Result>> points, List<Series> sweeps) {
    Result usual = headline.get(0);
    List<Result> working = headline.stream().filter(Result::ok).toList();
    Result best =
        working.stream()
            .min(
                Comparator.comparingDouble(
                        (Result each) -> worstLag(each.benchCase().strategy(), points))
                    .thenComparingDouble(Result::millis))
            .orElseThrow();
    List<Result> faster =
        working.stream()
            .filter(other -> !other.equals(best) && Winners.beats(other, best))
            .toList();
    List<Result> asGood =
        working.stream()
            .filter(other -> !other.equals(best) && !faster.contains(other))
            .filter(other -> isAsGood(other.measured().over(best.measured())))
            .toList();
    Threshold from =
        sweeps.stream()
            .filter(sweep -> sweep.points().contains(usual))
            .max(Comparator.comparingInt(sweep -> sweep.points().size()))
            .map(sweep -> threshold(sweep, best.benchCase().strategy(), points))
            .orElse(null);
    return new Advice(
        usual,
        best,
        asGood,
        faster,
        usual.ok() ? usual.measured().over(best.measured()) : null,
        from);
  }

  private static boolean isAsGood(Estimate lag) {
    return !lag.isClearlyAboveOne() && lag.value() < MATTERS;
  }

  /** How many times slower than the fastest a strategy ever is. A failure is infinitely slow. */
  private static double worstLag(String strategy, Map<Params, List<Result>> points) {
    double worst = 1;
    for (List<Result> point : points.values()) {
      double fastest =
          point.stream().filter(Result::ok).mapToDouble(Result::millis).min().orElse(1);
      for (Result result : point) {
        if (result.benchCase().strategy().equals(strategy)) {
          worst = Math.max(worst, result.ok() ? result.millis() / fastest : Double.MAX_VALUE);
        }
      }
    }
    return worst;
  }

  private static @Nullable Threshold threshold(
      Series usual, String strategy, Map<Params, List<Result>> points) {
    Threshold from = null;
    for (Result slow : usual.points()) {
      for (Result fast : points.getOrDefault(slow.benchCase().params(), List.of())) {
        if (fast.benchCase().strategy().equals(strategy)) {
          if (!matters(slow, fast)) {
            from = null;
          } else if (from == null) {
            from = new Threshold(usual.axis(), usual.sizeOf(slow));
          }
        }
      }
    }
    return from;
  }

  private static boolean matters(Result slow, Result fast) {
    if (!fast.ok() || !slow.ok()) {
      return fast.ok();
    }
    Estimate gain = slow.measured().over(fast.measured());
    return gain.value() >= MATTERS && gain.low() > 1;
  }
}
