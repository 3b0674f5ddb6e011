package projectionbench.harness.run.schedule;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.model.Cell;
import projectionbench.harness.run.fork.Reply;
import projectionbench.harness.stats.RoundMean;
import projectionbench.harness.stats.Rounds;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.Timing;

/** The counted calls of one cell in the present round, beside those of earlier rounds. */
final class Sample {
  private static final double STILL_WARMING = 0.8;

  final Cell cell;
  final List<Timing> calls = new ArrayList<>();
  private final List<Observation> earlier;
  private final Map<String, Long> ruleNanos = new HashMap<>();
  private double seconds;

  Sample(Cell cell, List<Observation> earlier) {
    this.cell = cell;
    this.earlier = earlier;
  }

  /** Takes the wall time that the request took, which is a little more than its call. */
  void add(int block, Reply reply, double wallSeconds) {
    reply.timings.forEach(call -> calls.add(new Timing(block, call.metrics())));
    reply.ruleNanos.forEach((rule, nanos) -> ruleNanos.merge(rule, nanos, Long::sum));
    seconds += wallSeconds;
  }

  double seconds() {
    return seconds;
  }

  double secondsPerCall() {
    return seconds / Math.max(1, calls.size());
  }

  /** Its times over the reference's, or its own times if it has none, in every round so far. */
  Rounds over(@Nullable Sample reference) {
    List<RoundMean> means = new ArrayList<>();
    for (Observation mine : earlier) {
      if (reference == null) {
        means.add(RoundMean.of(mine.timings(), Timing::running));
      } else {
        reference.earlier.stream()
            .filter(theirs -> theirs.round() == mine.round())
            .forEach(
                it -> means.add(RoundMean.ratio(mine.timings(), it.timings(), Timing::running)));
      }
    }
    means.add(
        RoundMean.ratio(calls, reference == null ? List.of() : reference.calls, Timing::running));
    return new Rounds(means);
  }

  /** All the calls, as if they had answered one request. */
  Reply asReply() {
    int count = calls.size();
    Reply reply = new Reply();
    reply.timings.addAll(calls);
    reply.ruleNanos = new HashMap<>(ruleNanos);
    reply.ruleNanos.replaceAll((rule, nanos) -> nanos / count);
    reply.warming =
        count > 1
            && Reply.medianMillis(calls.subList(count / 2, count))
                < STILL_WARMING * Reply.medianMillis(calls.subList(0, count / 2));
    return reply;
  }
}
