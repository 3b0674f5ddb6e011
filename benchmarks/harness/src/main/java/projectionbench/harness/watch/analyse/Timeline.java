package projectionbench.harness.watch.analyse;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A set of moments, in which overlapping intervals count once. */
final class Timeline {
  /** Disjoint intervals, from start to end. */
  private final NavigableMap<Long, Long> intervals = new TreeMap<>();

  private long millis;

  long millis() {
    return millis;
  }

  /** Returns how much of the interval was not yet covered. */
  long add(long start, long end) {
    if (end <= start) {
      return 0;
    }
    long added = end - start - overlap(start, end);
    Map<Long, Long> touched = near(start, end);
    long from = start;
    long to = end;
    for (Map.Entry<Long, Long> each : touched.entrySet()) {
      from = Math.min(from, each.getKey());
      to = Math.max(to, each.getValue());
    }
    touched.clear();
    intervals.put(from, to);
    millis += added;
    return added;
  }

  long overlap(long start, long end) {
    return end <= start
        ? 0
        : near(start, end).entrySet().stream()
            .mapToLong(each -> Math.min(end, each.getValue()) - Math.max(start, each.getKey()))
            .sum();
  }

  /** A view of the intervals that overlap or touch this one. */
  private Map<Long, Long> near(long start, long end) {
    Map.Entry<Long, Long> before = intervals.floorEntry(start);
    long from = before != null && before.getValue() >= start ? before.getKey() : start;
    return intervals.subMap(from, true, end, true);
  }
}
