package projectionbench.harness.stats;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import projectionbench.harness.store.Timing;

/**
 * The mean logarithm of a cell's times in one round, or the difference of two such means.
 *
 * @param pairs the mean's variance is that of one pair of calls, divided by this
 * @param squares the sum of squares: the estimate of that variance times {@code degrees}
 */
public record RoundMean(double mean, double pairs, double squares, int degrees) {
  public static RoundMean of(List<Timing> calls, ToDoubleFunction<Timing> millis) {
    return ratio(calls, List.of(), millis);
  }

  /**
   * Residuals are added up by block before they are squared, so whatever slowed both calls of a
   * block cancels. The two sides need not have the same blocks, or any.
   */
  public static RoundMean ratio(
      List<Timing> above, List<Timing> below, ToDoubleFunction<Timing> millis) {
    Map<Integer, Double> residuals = new HashMap<>();
    double mean = 0;
    double share = 0;
    double observedShare = 0;
    int degrees = Integer.MAX_VALUE;
    int sign = 1;
    for (List<Timing> side : below.isEmpty() ? List.of(above) : List.of(above, below)) {
      int count = side.size();
      double[] logs = side.stream().mapToDouble(millis).map(Math::log).toArray();
      double average = Arrays.stream(logs).sum() / count;
      mean += sign * average;
      share += 0.5 / count;
      if (count > 1) {
        observedShare += 0.5 / count;
        degrees = Math.min(degrees, count - 1);
        for (int i = 0; i < count; i++) {
          int block = side.get(i).block() > 0 ? side.get(i).block() : -residuals.size();
          double residual = (logs[i] - average) / Math.sqrt(count * (count - 1.0));
          residuals.merge(block, sign * residual, Double::sum);
        }
      }
      sign = -1;
    }
    if (residuals.isEmpty()) {
      return new RoundMean(mean, 1 / share, 0, 0);
    }
    double squares = residuals.values().stream().mapToDouble(each -> each * each).sum();
    return new RoundMean(mean, 1 / share, degrees * squares / observedShare, degrees);
  }
}
