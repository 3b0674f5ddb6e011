package projectionbench.workloads.timing;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.runner.IterationType;
import projectionbench.workloads.channel.Channel;
import projectionbench.workloads.protocol.Event;
import projectionbench.workloads.protocol.Metric;
import projectionbench.workloads.shim.Catalyst;
import projectionbench.workloads.shim.Connect;
import projectionbench.workloads.shim.ServerPhases;

/** A JMH profiler that splits each call into phases and counts the bytes it allocates. */
public final class Meter implements InternalProfiler {
  // JMH makes the profiler and the benchmark separately; one benchmark runs at a time.
  private static final Map<Metric, Double> SUMS = new EnumMap<>(Metric.class);
  private static long calls;

  /** Finishes the last call's phases once Spark's listeners have heard of it. */
  private static Runnable afterListeners = () -> {};

  /** Builds, optimizes, plans and executes one frame. */
  public static Dataset<Row> call(Supplier<Dataset<Row>> strategy) {
    Dataset<Row> frame = phase(Metric.BUILD, strategy);
    if (Connect.isClientFrame(frame)) {
      runOnServer(frame);
    } else {
      phase(Metric.BUILD, () -> Catalyst.analyzed(frame));
      phase(Metric.OPTIMIZE, () -> Catalyst.optimized(frame));
      phase(Metric.PLAN, () -> Catalyst.physical(frame));
      phase(Metric.EXECUTE, () -> Catalyst.runAction(frame));
    }
    calls++;
    return frame;
  }

  /**
   * A write to the {@code noop} format computes every column, and sends no rows back. It is counted
   * as execution, until the server tells how much of it was the earlier phases.
   */
  private static void runOnServer(Dataset<Row> frame) {
    double executedBefore = sum(Metric.EXECUTE);
    double pausedBefore = sum(Metric.GC);
    long start = System.currentTimeMillis();
    phase(
        Metric.EXECUTE,
        () -> {
          frame.write().format("noop").mode(SaveMode.Append).save();
          return frame;
        });
    double pausedShare =
        (sum(Metric.GC) - pausedBefore) / Math.max(1, System.currentTimeMillis() - start);
    double executed = sum(Metric.EXECUTE) - executedBefore;
    afterListeners =
        () -> {
          Map<Metric, Double> earlier = ServerPhases.since(start);
          double total = earlier.values().stream().mapToDouble(millis -> millis).sum();
          // The server's times include pauses, which are taken out of each phase in proportion.
          double kept = Math.min(1 - pausedShare, executed / Math.max(1, total));
          earlier.forEach((phase, millis) -> add(phase, millis * kept));
          add(Metric.EXECUTE, -total * kept);
        };
  }

  /** Compiling and garbage collection can happen in any phase, and are taken out of it. */
  private static <T> T phase(Metric phase, Supplier<T> work) {
    Long compiledBefore = Catalyst.compileNanos();
    long pausedBefore = Counters.pauseMillis();
    long start = System.nanoTime();
    T result = work.get();
    double millis = (System.nanoTime() - start) / 1e6;
    double paused = Math.min(millis, (double) (Counters.pauseMillis() - pausedBefore));
    double running = millis - paused;
    Long compiledAfter = Catalyst.compileNanos();
    if (compiledBefore != null && compiledAfter != null) {
      // Spark's count includes any pause that fell within it, so it is reduced like the phase.
      double share = Math.min(1, (compiledAfter - compiledBefore) / 1e6 / Math.max(millis, 1e-6));
      add(Metric.COMPILE, share * running);
      running *= 1 - share;
    }
    add(Metric.GC, paused);
    add(phase, running);
    return result;
  }

  // JMH's own gc profiler would also count set-up and the check of the answer.
  public static void beforeCall() {
    add(Metric.ALLOC, (double) -Counters.allocatedBytes());
  }

  public static void afterCall() {
    add(Metric.ALLOC, (double) Counters.allocatedBytes());
    afterListeners.run();
    afterListeners = () -> {};
  }

  private static double sum(Metric metric) {
    return SUMS.getOrDefault(metric, 0.0);
  }

  private static void add(Metric metric, double amount) {
    SUMS.merge(metric, amount, Double::sum);
  }

  @Override
  public String getDescription() {
    return "The phases of a Spark query, and the bytes that it allocates";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    SUMS.clear();
    calls = 0;
  }

  @Override
  public Collection<? extends Result<?>> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    List<ScalarResult> results = new ArrayList<>();
    if (calls == 0 || result.getRawPrimaryResults().isEmpty()) {
      return results;
    }
    Map<Metric, Double> perCall = new EnumMap<>(Metric.class);
    SUMS.forEach((metric, sum) -> perCall.put(metric, Math.max(0, sum / calls)));
    perCall.forEach((metric, value) -> {
      String unit = metric.isCount() ? "B/op" : "ms/op";
      results.add(new ScalarResult(metric.label(), value, unit, AggregationPolicy.AVG));
    });
    if (iteration.getType() == IterationType.MEASUREMENT) {
      double millisPerUnit = TimeUnit.NANOSECONDS.convert(1, benchmark.getTimeUnit()) / 1e6;
      perCall.put(Metric.TIME, result.getPrimaryResult().getScore() * millisPerUnit);
      Event event = Event.of(Event.Kind.REPORT);
      event.call = perCall;
      event.jitMillis = Counters.jitMillis();
      Channel.send(event);
    }
    return results;
  }
}
