package projectionbench.harness.analyse;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import projectionbench.harness.model.Method;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.StoredRun;
import projectionbench.harness.store.Timing;
import projectionbench.workloads.protocol.Metric;

/**
 * In a shared fork, a garbage collection stops whichever call happens to fill the heap. This gives
 * each call its part of a runtime's pauses instead, by the bytes that it allocated.
 */
final class PauseSharing {
  /** A call that allocates this much of the heap fills the young generation by itself. */
  private static final double OWN_PAUSES_FROM = 0.25;

  private PauseSharing() {}

  /** The run's observations, with the same total of pauses. */
  static List<Observation> apply(StoredRun run) {
    if (run.manifest().plan().method().mode() != Method.Mode.SHARED) {
      return run.observations();
    }
    List<Observation> charged = new ArrayList<>();
    run.observations().stream()
        .collect(groupingBy(seen -> seen.cell().runtime()))
        .forEach((runtime, observations) -> {
          double heapBytes =
              run.manifest().environment(runtime).map(jvm -> jvm.heapMb() << 20).orElse(0L);
          charged.addAll(share(observations, OWN_PAUSES_FROM * heapBytes));
        });
    return charged;
  }

  private static List<Observation> share(List<Observation> observations, double largestBytes) {
    List<Timing> calls =
        observations.stream()
            .flatMap(seen -> seen.timings().stream())
            .filter(call -> shares(call, largestBytes))
            .toList();
    double millisPerByte = sum(calls, Metric.GC) / Math.max(1, sum(calls, Metric.ALLOC));
    return observations.stream()
        .map(seen ->
            seen.with(
                seen.timings().stream()
                    .map(call -> shares(call, largestBytes) ? charge(call, millisPerByte) : call)
                    .toList()))
        .toList();
  }

  private static boolean shares(Timing call, double largestBytes) {
    return call.metrics().containsKey(Metric.GC) && call.of(Metric.ALLOC) < largestBytes;
  }

  private static Timing charge(Timing call, double millisPerByte) {
    Map<Metric, Double> metrics = new EnumMap<>(call.metrics());
    double pause = millisPerByte * call.of(Metric.ALLOC);
    metrics.put(Metric.GC, pause);
    metrics.put(Metric.TIME, call.running() + pause);
    return new Timing(call.block(), metrics);
  }

  private static double sum(List<Timing> calls, Metric metric) {
    return calls.stream().mapToDouble(call -> call.of(metric)).sum();
  }
}
