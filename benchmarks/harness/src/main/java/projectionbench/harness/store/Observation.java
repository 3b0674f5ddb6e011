package projectionbench.harness.store;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.model.Cell;

/**
 * What one fork saw of one cell: its timed calls, or why there are none.
 *
 * @param round from 1
 * @param ruleMillis time per call in the Catalyst rules that took longest
 * @param warm false if the calls were still getting faster when the fork moved on
 */
public record Observation(
    Cell cell,
    int round,
    Status status,
    String message,
    List<Timing> timings,
    Map<String, Double> ruleMillis,
    boolean warm,
    @Nullable Facts facts) {

  public static Observation failure(Cell cell, int round, Status status, String message) {
    return new Observation(cell, round, status, message, List.of(), Map.of(), true, null);
  }

  public Observation with(List<Timing> calls) {
    return new Observation(cell, round, status, message, calls, ruleMillis, warm, facts);
  }
}
