package projectionbench.harness.run.fork;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.store.Status;
import projectionbench.harness.store.Timing;
import projectionbench.workloads.protocol.Event;

/** Gathers what a worker says in answer to one request. */
public final class Reply {
  /** Spark tells of these fallbacks in its log alone. */
  private static final Map<String, String> LOGGED_FALLBACKS =
      Map.of(
          "Whole-stage codegen disabled", "whole-stage code did not compile",
          "falling back to interpreter", "expression code did not compile");

  public final List<Timing> timings = new ArrayList<>();
  public final Set<String> loggedFallbacks = new TreeSet<>();
  public Map<String, Long> ruleNanos = Map.of();
  public Event.@Nullable Verified verified;
  public @Nullable String plan;
  public Map<String, String> rewrites = Map.of();
  public String profilerOutput = "";
  public final List<String> notes = new ArrayList<>();

  /** How long the JIT had worked, since its JVM started, by the last call. */
  public long jitMillis;

  public Status status = Status.OK;
  public String message = "";

  /** The message without anything that may quote the user's data. */
  public String publicMessage = "";

  public boolean badInput;

  /** The later calls were clearly faster than the earlier ones. */
  public boolean warming;

  /** The JVM ended and nothing says why, as when something outside killed it. */
  public boolean vanished;

  public boolean ok() {
    return status == Status.OK;
  }

  public double medianMillis() {
    return medianMillis(timings);
  }

  public static double medianMillis(List<Timing> timings) {
    return StatUtils.percentile(timings.stream().mapToDouble(Timing::total).toArray(), 50);
  }

  void read(String logLine) {
    LOGGED_FALLBACKS.forEach((logged, meaning) -> {
      if (logLine.contains(logged)) {
        loggedFallbacks.add(meaning);
      }
    });
  }

  void read(Event event) {
    if (event.call != null) {
      timings.add(new Timing(0, event.call));
      jitMillis = event.jitMillis;
    }
    ruleNanos = event.ruleNanos == null ? ruleNanos : event.ruleNanos;
    verified = event.verified == null ? verified : event.verified;
    plan = event.plan == null ? plan : event.plan;
    rewrites = event.rewrites == null ? rewrites : event.rewrites;
    profilerOutput = event.profilerOutput == null ? profilerOutput : event.profilerOutput;
    if (event.notes != null) {
      notes.addAll(event.notes);
    }
    Event.Failure failure = event.failure;
    if (failure != null) {
      fail(statusOf(failure.cause), failure.message);
      publicMessage = failure.publicMessage;
      badInput = failure.cause == Event.Cause.BAD_INPUT;
    }
  }

  public Reply fail(Status how, String why) {
    status = how;
    message = why;
    publicMessage = why;
    return this;
  }

  private static Status statusOf(Event.Cause cause) {
    return switch (cause) {
      case UNSUPPORTED -> Status.UNSUPPORTED;
      case WRONG_RESULT -> Status.WRONG_RESULT;
      case STACK_OVERFLOW -> Status.STACK_OVERFLOW;
      case TOO_DEEP -> Status.TOO_DEEP;
      case OUT_OF_MEMORY -> Status.OUT_OF_MEMORY;
      case BAD_INPUT, OTHER -> Status.FAILED;
    };
  }
}
