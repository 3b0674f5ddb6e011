package projectionbench.harness.analyse;

import java.util.List;
import java.util.Map;
import projectionbench.workloads.protocol.Metric;

/** The metrics on which a regression fails a build. A cell that broke fails it on any. */
public enum Gate {
  TIME(Metric.TIME),
  /** Bytes allocated and plan size, which a noisy machine hardly moves. */
  STEADY(Metric.ALLOC, Metric.OPTIMIZED_EXPRESSIONS),
  ALL(Metric.TIME, Metric.ALLOC, Metric.OPTIMIZED_EXPRESSIONS);

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<Metric> metrics;

  Gate(Metric... metrics) {
    this.metrics = List.of(metrics);
  }

  public List<Metric> metrics() {
    return metrics;
  }

  /** The worst verdict on any of these metrics. One that was not compared is inconclusive. */
  Verdict verdict(Map<Metric, Ratio> ratios) {
    return metrics.stream()
        .map(ratios::get)
        .map(ratio -> ratio == null ? Verdict.INCONCLUSIVE : ratio.verdict())
        .min(Verdict::compareTo)
        .orElseThrow();
  }

  /** The largest ratio that the data allow on any of these metrics. */
  public double atMost(Change change) {
    return metrics.stream()
        .map(change.ratios()::get)
        .mapToDouble(ratio -> ratio == null ? Double.POSITIVE_INFINITY : ratio.atMost())
        .max()
        .orElseThrow();
  }
}
