package projectionbench.harness.analyse;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Cell;
import projectionbench.harness.store.Facts;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.Status;
import projectionbench.workloads.protocol.Metric;

/**
 * All that is known of one cell. A failure in any fork is the cell's status, because a time from
 * only the forks that finished would be too low.
 *
 * @param message why the status is not ok
 * @param measurement present exactly when the status is ok
 */
public record Result(
    Cell cell,
    Status status,
    String message,
    @Nullable Measurement measurement,
    @Nullable Facts facts) {

  /** Takes the observations of one cell: at least one. */
  public static Result of(List<Observation> forks) {
    return of(forks, Noise.UNKNOWN);
  }

  static Result of(List<Observation> forks, Noise speedUpNoise) {
    Cell cell = forks.get(0).cell();
    Facts facts =
        forks.stream().map(Observation::facts).filter(Objects::nonNull).findFirst().orElse(null);
    return forks.stream()
        .filter(fork -> fork.status() != Status.OK)
        .findFirst()
        .map(failed -> new Result(cell, failed.status(), failed.message(), null, facts))
        .orElseGet(
            () -> new Result(cell, Status.OK, "", Measurement.of(forks, speedUpNoise), facts));
  }

  public Case benchCase() {
    return cell.benchCase();
  }

  public boolean ok() {
    return status == Status.OK;
  }

  /** Null where the cell has no such figure. */
  public @Nullable Double metric(Metric metric) {
    if (metric.kind == Metric.Kind.CHECK) {
      return facts == null ? null : facts.metrics().get(metric);
    }
    return measurement == null ? null : measurement.metrics().get(metric);
  }

  public boolean has(Metric metric) {
    return metric(metric) != null;
  }

  /** The measurement of a cell that is ok. */
  public Measurement measured() {
    return Objects.requireNonNull(measurement, () -> cell + " is " + status);
  }

  /** Milliseconds a call, for a cell that is ok. */
  public double millis() {
    return measured().time().value();
  }
}
