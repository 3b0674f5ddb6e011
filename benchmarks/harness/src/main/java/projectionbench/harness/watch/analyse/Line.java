package projectionbench.harness.watch.analyse;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import projectionbench.harness.watch.analyse.DriverTimes.TimedAction;
import projectionbench.harness.watch.analyse.DriverTimes.TimedPhase;
import projectionbench.harness.watch.store.Recording.Phase;
import projectionbench.harness.watch.store.Site;

/**
 * What one call site cost, in milliseconds, added up over the threads that ran it.
 *
 * @param action the whole time of its actions, which includes their optimization and planning
 */
public record Line(
    Site site, long calls, long analysis, long optimization, long physical, long action) {
  public long planning() {
    return analysis + optimization + physical;
  }

  /** The costliest first. */
  static List<Line> of(List<DriverTimes> drivers) {
    Map<Site, Long> actions =
        drivers.stream()
            .flatMap(driver -> driver.actions().stream())
            .collect(groupingBy(each -> each.action().site(), summingLong(TimedAction::millis)));
    return drivers.stream()
        .flatMap(driver -> driver.phases().stream())
        .collect(groupingBy(each -> each.phase().site()))
        .entrySet()
        .stream()
        .map(site -> of(site.getKey(), site.getValue(), actions.getOrDefault(site.getKey(), 0L)))
        .sorted(Comparator.comparingLong(Line::planning).reversed().thenComparing(Line::site))
        .toList();
  }

  private static Line of(Site site, List<TimedPhase> phases, long action) {
    return new Line(
        site,
        Math.max(count(phases, Phase.ANALYSIS), count(phases, Phase.OPTIMIZATION)),
        millis(phases, Phase.ANALYSIS),
        millis(phases, Phase.OPTIMIZATION),
        millis(phases, Phase.PLANNING),
        action);
  }

  private static long count(List<TimedPhase> phases, String type) {
    return phases.stream().filter(each -> each.is(type)).count();
  }

  private static long millis(List<TimedPhase> phases, String type) {
    return phases.stream().filter(each -> each.is(type)).mapToLong(TimedPhase::millis).sum();
  }
}
