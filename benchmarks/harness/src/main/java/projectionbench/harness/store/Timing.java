package projectionbench.harness.store;

import java.util.Map;
import projectionbench.workloads.protocol.Metric;

/**
 * One call, as it was measured.
 *
 * @param block calls of one fork number and one block were made back to back; 0 if there were no
 *     blocks
 */
public record Timing(int block, Map<Metric, Double> metrics) {
  /** Milliseconds from start to end. */
  public double total() {
    return of(Metric.TIME);
  }

  /** Milliseconds without the pauses for garbage collection. */
  public double running() {
    // Pauses are counted in whole milliseconds, so they can exceed a very short call.
    return Math.max(total() - of(Metric.GC), total() / 100);
  }

  /** 0 for a metric that was not measured. */
  public double of(Metric metric) {
    return metrics.getOrDefault(metric, 0.0);
  }
}
