package projectionbench.harness.watch.analyse;

import java.util.List;
import java.util.OptionalDouble;
import projectionbench.harness.watch.store.Site;

/**
 * A trap, where it is, and the milliseconds that were recorded for it.
 *
 * @param saving an estimate of what the fix saves; without one, it saves part of {@code millis}
 */
public record Finding(Trap trap, List<Site> sites, double millis, OptionalDouble saving) {
  Finding scaled(double factor) {
    return new Finding(
        trap, sites, millis * factor, saving.stream().map(each -> each * factor).findAny());
  }
}
