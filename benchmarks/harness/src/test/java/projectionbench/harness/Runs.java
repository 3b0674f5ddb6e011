package projectionbench.harness;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import projectionbench.harness.model.Axis;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Params;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.model.Workload;
import projectionbench.harness.store.Environment;
import projectionbench.harness.store.Facts;
import projectionbench.harness.store.Machine;
import projectionbench.harness.store.Manifest;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.Status;
import projectionbench.harness.store.StoredRun;
import projectionbench.harness.store.Timing;
import projectionbench.workloads.protocol.Metric;

/** Builds stored runs of an invented workload from given times. */
public final class Runs {
  private static final Workload WORKLOAD =
      new Workload(
          "job",
          "Job",
          "",
          "",
          false,
          List.of(new Axis("columns", "", 1, 100_000, "", List.of("1"), List.of())),
          List.of(
              new Workload.Strategy("usual", "usual", "", ""),
              new Workload.Strategy("quick", "quick", "", ""),
              new Workload.Strategy("brittle", "brittle", "", "")));

  private final List<Observation> observations = new ArrayList<>();
  private final Map<String, String> checksums = new HashMap<>();
  private final Map<String, String> jdkByRuntime = new HashMap<>();

  public Runs withChecksum(String key, String checksum) {
    checksums.put(key, checksum);
    return this;
  }

  public Runs withJdk(String runtime, String jdk) {
    jdkByRuntime.put(runtime, jdk);
    return this;
  }

  public static Cell cell(String spark, String strategy, int columns) {
    return new Cell(
        new RuntimeId(spark, ""), new Case("job", strategy, Params.parse("columns=" + columns)));
  }

  /** One time for each fork. */
  public Runs timed(Cell cell, double... millis) {
    for (int fork = 1; fork <= millis.length; fork++) {
      add(observation(cell, fork, millis[fork - 1], 1e6, "x1"));
    }
    return this;
  }

  public Runs failed(Cell cell, Status status) {
    return add(Observation.failure(cell, 1, status, "it, \"failed\""));
  }

  public Runs add(Observation observation) {
    observations.add(observation);
    return this;
  }

  public static Observation observation(
      Cell cell, int fork, double ms, double bytes, String answer) {
    Timing call = call(0, ms, ms / 2, ms / 4, ms / 8, ms / 8, bytes);
    Facts facts = facts(answer, 40, List.of("a", "b"));
    return new Observation(
        cell, fork, Status.OK, "", List.of(call, call), Map.of("Resolve", ms / 2), true, facts);
  }

  /** Takes the milliseconds in all and in four phases, and then the bytes. */
  public static Timing call(int block, double... values) {
    List<Metric> order =
        List.of(
            Metric.TIME, Metric.BUILD, Metric.OPTIMIZE, Metric.PLAN, Metric.EXECUTE, Metric.ALLOC);
    Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
    IntStream.range(0, values.length).forEach(i -> metrics.put(order.get(i), values[i]));
    return new Timing(block, metrics);
  }

  public static Facts facts(String answer, double expressions, List<String> fallbacks) {
    return new Facts(
        answer,
        "",
        "",
        List.of(),
        Map.of(
            Metric.ANALYZED_DEPTH,
            2.0,
            Metric.ANALYZED_NODES,
            3.0,
            Metric.OPTIMIZED_EXPRESSIONS,
            expressions),
        Map.of("udf", 2.0),
        fallbacks);
  }

  public StoredRun build() {
    return build(Method.Mode.SHARED, Manifest.FORMAT);
  }

  public StoredRun build(Method.Mode mode, int format) {
    List<Cell> cells = observations.stream().map(Observation::cell).distinct().toList();
    int forks = observations.stream().mapToInt(Observation::round).max().orElse(1);
    Plan plan =
        new Plan(
            "suite",
            Plan.Purpose.RUN,
            new Method(mode, forks, 60_000),
            cells.stream()
                .map(cell -> new Plan.Setup(cell.runtime(), Map.of(), List.of()))
                .distinct()
                .toList(),
            List.of(WORKLOAD),
            cells.stream().map(Cell::benchCase).distinct().toList(),
            checksums,
            "",
            "");
    Map<String, Environment> environments = new HashMap<>();
    for (RuntimeId id : plan.runtimeIds()) {
      environments.put(
          id.toString(),
          new Environment(
              "",
              "",
              jdkByRuntime.getOrDefault(id.toString(), ""),
              "",
              2048,
              List.of(),
              Map.of(),
              List.of()));
    }
    var learned = new Manifest.Learned(environments, List.of(), Map.of(), 1, true);
    Machine machine = new Machine("cpu", 2, 8, "Linux");
    return new StoredRun(
        new Manifest(format, "2027-01-01T00:00:00Z", "run", 1, machine, Map.of(), plan, learned),
        observations);
  }
}
