package projectionbench.harness.present.page;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.model.Workload;
import projectionbench.harness.present.chart.ChartFolder;
import projectionbench.harness.present.text.PlanText;
import projectionbench.harness.present.text.Rewrite;
import projectionbench.harness.present.text.Text;

/** A workload's part of the page: its charts, and each strategy's code and plan. */
public record WorkloadView(
    String name,
    String anchor,
    String description,
    String stableCharts,
    List<ChartFolder.Drawn> charts,
    List<Rewrite> rewrites,
    List<StrategyView> strategies) {
  /** A strategy that was measured. */
  record StrategyView(String name, String summary, String code, List<PlanText> plans) {}

  /**
   * On a site, {@code stableCharts} links to the addresses of the newest charts; else it is empty.
   */
  public static WorkloadView of(
      Slice featured, List<ChartFolder.Drawn> charts, String stableCharts) {
    Workload workload = featured.workload();
    List<Slice> slices = Slice.all(featured.side().run(), workload);

    // Plans are long, so only those of the first and the featured runtime are shown.
    List<Slice> explained = List.of(slices.get(0), featured);
    return new WorkloadView(
        workload.name(),
        Text.slug(workload.name()),
        workload.description(),
        stableCharts,
        charts,
        Rewrite.worthShowing(featured),
        workload.strategies().stream()
            .filter(it -> slices.stream().anyMatch(slice -> measured(slice, it.name())))
            .map(it ->
                new StrategyView(it.name(), it.summary(), it.code(), plans(explained, it.name())))
            .toList());
  }

  private static boolean measured(Slice slice, String strategy) {
    return slice.results().stream().anyMatch(it -> it.benchCase().strategy().equals(strategy));
  }

  private static List<PlanText> plans(List<Slice> slices, String strategy) {
    Map<String, String> places = new LinkedHashMap<>();
    for (var it :
        slices.stream().flatMap(s -> s.explanation(strategy).stream()).distinct().toList()) {
      String where = it.cell().runtime() + " at " + it.cell().benchCase().params();
      places.merge(it.plan(), where, (first, next) -> first + " and " + next);
    }
    return places.entrySet().stream()
        .map(it -> new PlanText("The logical plans on Spark " + it.getValue(), it.getKey()))
        .toList();
  }
}
