package projectionbench.harness.store;

import java.util.List;
import java.util.Map;
import projectionbench.workloads.protocol.Metric;

/**
 * What was learned of a cell when its answer was checked.
 *
 * @param answer a fingerprint that is the same on every Spark for the same rows
 * @param inputFingerprint the same for the input rows; empty if it was not recorded
 * @param stepAnswers for a pipeline, a word for each step with its line and a fingerprint
 * @param uncheckedColumns columns whose values differ from call to call, and so were not compared
 * @param copies how often the optimized plan holds each expensive function
 */
public record Facts(
    String answer,
    String inputFingerprint,
    String stepAnswers,
    List<String> uncheckedColumns,
    Map<Metric, Double> metrics,
    Map<String, Double> copies,
    List<String> fallbacks) {
  /** False if either input fingerprint was not recorded. */
  public boolean hasOtherInputRowsThan(Facts other) {
    return !inputFingerprint.isEmpty()
        && !other.inputFingerprint.isEmpty()
        && !inputFingerprint.equals(other.inputFingerprint);
  }

  /** 0 for a metric that was not measured. */
  public long count(Metric metric) {
    return Math.round(metrics.getOrDefault(metric, 0.0));
  }
}
