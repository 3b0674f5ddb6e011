package projectionbench.harness.present.export;

import static java.util.stream.Collectors.joining;

import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.Measurement;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.io.Csv;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Workload;
import projectionbench.harness.store.Observation;
import projectionbench.workloads.protocol.Metric;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The cells that worked, in JMH's result format. Scores and intervals are summary.csv's, over
 * forks, and not JMH's pooled ones.
 */
public final class JmhJson {
  private static final ObjectMapper JSON = JsonMapper.shared();
  private static final String MILLIS = "ms/op";

  private JmhJson() {}

  /** Returns a JSON array with one benchmark on each line. */
  public static String of(Analysis run) {
    return run.results().stream()
        .filter(Result::ok)
        .map(result -> benchmark(run, result).toString())
        .collect(joining(",\n", "[\n", "\n]\n"));
  }

  private static ObjectNode benchmark(Analysis run, Result result) {
    Workload workload = run.plan().workload(result.benchCase().workload());
    Measurement cell = result.measured();
    String method = workload.strategy(result.benchCase().strategy()).method();
    ObjectNode node =
        JSON.createObjectNode()
            .put("benchmark", workload.className() + "." + method)
            .put("mode", run.plan().method().mode() == Method.Mode.COLD ? "ss" : "avgt")
            .put("threads", 1)
            .put("forks", cell.forks().size())
            .put(
                "measurementIterations",
                cell.forks().stream().mapToInt(fork -> fork.timings().size()).min().orElse(0));
    run.manifest()
        .environment(result.cell().runtime())
        .ifPresent(jvm -> node.put("jdkVersion", jvm.jdk()).put("vmName", jvm.vm()));
    ObjectNode params = node.putObject("params");
    result.benchCase().params().values().forEach(params::put);
    // JMH Visualizer splits a benchmark's parameters at spaces and equals signs.
    params.put("spark", result.cell().runtime().toString().replaceAll("[ =]", "+"));
    node.set("primaryMetric", metric(cell, cell.time(), MILLIS, Metric.TIME));
    ObjectNode secondary = node.putObject("secondaryMetrics");
    for (Metric phase : cell.phases()) {
      secondary.set(phase.label(), metric(cell, Estimate.bare(cell.of(phase)), MILLIS, phase));
    }
    if (result.has(Metric.ALLOC)) {
      secondary.set(Metric.ALLOC.label(), metric(cell, cell.bytes(), "B/op", Metric.ALLOC));
    }
    return node;
  }

  // Like JMH, Jackson writes a number that is not finite as a string.
  private static ObjectNode metric(Measurement cell, Estimate score, String unit, Metric metric) {
    ObjectNode node =
        JSON.createObjectNode()
            .put("score", rounded(score.value()))
            .put("scoreError", rounded(score.high() - score.value()));
    node.putArray("scoreConfidence").add(rounded(score.low())).add(rounded(score.high()));
    node.put("scoreUnit", unit);
    ArrayNode raw = node.putArray("rawData");
    for (Observation fork : cell.forks()) {
      fork.timings().stream()
          .mapToDouble(call -> rounded(call.of(metric)))
          .forEach(raw.addArray()::add);
    }
    return node;
  }

  private static double rounded(double value) {
    return Double.isFinite(value) ? Double.parseDouble(Csv.field(value)) : value;
  }
}
