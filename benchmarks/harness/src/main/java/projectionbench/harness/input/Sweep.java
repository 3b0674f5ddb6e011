package projectionbench.harness.input;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Params;
import projectionbench.harness.model.Workload;

/** Some strategies of a workload, at every combination of some values of its axes. */
public record Sweep(
    Workload workload, List<Workload.Strategy> strategies, Map<String, List<String>> values) {

  static final int MAX_CASES = 20_000;

  static Sweep defaults(Workload workload) {
    if (workload.name().equals(Workload.PIPELINE)) {
      throw new BadInput("the pipeline workload runs your own steps: give --pipeline FILE");
    }
    Map<String, List<String>> values = new LinkedHashMap<>();
    workload.axes().forEach(axis -> values.put(axis.name(), axis.defaults()));
    return new Sweep(workload, workload.strategies(), values);
  }

  /** Combinations in which an axis exceeds the one that bounds it are left out. */
  public List<Case> cases() {
    double count = values.values().stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b);
    if (count * strategies.size() > MAX_CASES) {
      throw new BadInput(workload.name() + " would exceed the limit of " + MAX_CASES + " cells");
    }
    List<Params> points = List.of(Params.NONE);
    for (var axis : values.entrySet()) {
      points =
          points.stream()
              .flatMap(point -> axis.getValue().stream().map(v -> point.with(axis.getKey(), v)))
              .toList();
    }
    List<Params> valid = points.stream().filter(workload::allows).toList();
    return strategies.stream()
        .flatMap(each -> valid.stream().map(point -> new Case(workload.name(), each.name(), point)))
        .toList();
  }
}
