package projectionbench.recorder;

import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.QueryPlanningTracker.PhaseSummary;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * One analysis or optimization. A rule sees it under way, and Spark's tracker has its times later.
 */
final class Span {
  static final String ANALYSIS = "analysis";
  static final String OPTIMIZATION = "optimization";

  private static final AtomicLong IDS = new AtomicLong();

  final long id = IDS.incrementAndGet();
  final String phase;

  /** Set for an analysis that succeeded. */
  volatile @Nullable Frame frame;

  final CallSite site = new CallSite();
  private final long thread = Thread.currentThread().getId();
  private final long seen = System.currentTimeMillis();
  private final @Nullable PhaseSummary earlier;
  private @Nullable QueryPlanningTracker tracker;
  private long start;
  private long end;

  Span(QueryPlanningTracker tracker, String phase) {
    this.tracker = tracker;
    this.phase = phase;
    earlier = times(tracker, phase);
  }

  /** Null until the phase has ended. */
  static @Nullable PhaseSummary times(QueryPlanningTracker tracker, String phase) {
    Option<PhaseSummary> times = tracker.phases().get(phase);
    return times.isEmpty() ? null : times.get();
  }

  synchronized boolean is(QueryPlanningTracker other, String otherPhase) {
    return other.equals(tracker) && phase.equals(otherPhase);
  }

  /** Returns whether the phase has ended. One that threw never does. */
  @SuppressWarnings("ReferenceEquality") // The tracker makes a new summary whenever a phase ends.
  synchronized boolean tryToEnd() {
    PhaseSummary times = tracker == null ? null : times(tracker, phase);
    if (times != null && times != earlier) {
      // A tracker that is used again keeps its first start, which would count the time between.
      start = earlier == null ? times.startTimeMs() : seen;
      end = times.endTimeMs();
      tracker = null;
    }
    return tracker == null;
  }

  /** Where the span was, as the start of another kind of event. */
  Event origin(String type) {
    return site.describe(new Event(type)).with("thread", thread);
  }

  synchronized Event event() {
    Event event = origin(phase).with("id", id).with("start", start).with("end", end);
    Frame analyzed = frame;
    return analyzed == null ? event : analyzed.describe(event);
  }
}
