package projectionbench.harness.run.schedule;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.math3.stat.descriptive.moment.GeometricMean;
import projectionbench.harness.model.Case;
import projectionbench.harness.run.fork.Caller;
import projectionbench.harness.run.fork.Reply;

/** Warms a fork by calling cheap cases in turn, until the JIT slows down and times stop falling. */
public final class WarmUp {
  /** A slower case would use up the warm-up with too few calls. */
  public static final double CHEAP_MILLIS = 300;

  /** Counted from the fork's start, since checking answers warms it too. */
  public static final double LONGEST_SECONDS = 55;

  public static final double SHORTEST_SECONDS = 10;
  private static final double WINDOW_SECONDS = 3;
  private static final double MILLIS_PER_CASE = 80;
  private static final double STILL_FALLING = 0.95;

  /** The JIT's share of wall time. It is never 0, because Spark keeps generating classes. */
  private static final double BUSY_JIT = 0.5;

  /** A few seconds of whole passes over the cases, and the clocks at their end. */
  private record Window(double typicalMillis, double seconds, double jitSeconds) {
    boolean isStableSince(Window earlier) {
      return typicalMillis > STILL_FALLING * earlier.typicalMillis
          && jitSeconds - earlier.jitSeconds < BUSY_JIT * (seconds - earlier.seconds);
    }
  }

  private final Caller fork;
  private final List<Case> cases;
  private final Consumer<Case> onFailure;
  private final double startAge;

  /** A case that fails goes to {@code onFailure}. If it killed the fork, the warm-up ends. */
  public WarmUp(Caller fork, Collection<Case> cases, Consumer<Case> onFailure) {
    this.fork = fork;
    this.onFailure = onFailure;
    startAge = fork.ageSeconds();
    this.cases = new ArrayList<>(cases);
  }

  public void run(Consumer<String> trace) {
    Window previous = window();
    while (canGoOn()) {
      Window latest = window();
      trace.accept("warm-up: " + latest);
      if (latest.seconds >= SHORTEST_SECONDS && latest.isStableSince(previous)) {
        return;
      }
      previous = latest;
    }
  }

  private Window window() {
    double end = seconds() + WINDOW_SECONDS;
    GeometricMean typical = new GeometricMean();
    long jitMillis = 0;
    for (int next = 0; canGoOn() && (next > 0 || seconds() < end); ) {
      Case benchCase = cases.get(next);
      int calls =
          (int)
              Math.max(1, Math.round(MILLIS_PER_CASE / Math.max(1, fork.latestMillis(benchCase))));
      Reply reply = fork.time(benchCase, calls);
      if (reply.ok()) {
        typical.increment(reply.medianMillis());
        jitMillis = reply.jitMillis;
        next++;
      } else {
        onFailure.accept(cases.remove(next));
      }
      next = next < cases.size() ? next : 0;
    }
    return new Window(typical.getResult(), seconds(), jitMillis / 1e3);
  }

  private boolean canGoOn() {
    boolean hasTime = seconds() < SHORTEST_SECONDS || fork.ageSeconds() < LONGEST_SECONDS;
    return fork.isAlive() && !cases.isEmpty() && hasTime;
  }

  private double seconds() {
    return fork.ageSeconds() - startAge;
  }
}
