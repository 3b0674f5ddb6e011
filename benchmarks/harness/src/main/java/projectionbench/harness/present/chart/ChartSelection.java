package projectionbench.harness.present.chart;

import java.util.ArrayList;
import java.util.List;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.model.Plan;

/** Chooses a few charts for each workload, however many runtimes and cells the run has. */
public final class ChartSelection {
  /** With more runtimes, only the featured one has scaling charts. */
  private static final int RUNTIMES_DRAWN = 3;

  private final Analysis run;
  private final RuntimeCharts runtimes;

  public ChartSelection(Analysis run, List<Comparison> comparisons) {
    this.run = run;
    runtimes = new RuntimeCharts(run, comparisons);
  }

  /** A chart's name leaves out the featured runtime, so links to it survive an upgrade. */
  public List<Chart> of(Slice featured) {
    List<Chart> charts = new ArrayList<>();
    if (run.plan().purpose() == Plan.Purpose.LIMITS) {
      LimitCharts.of(run, featured.workload()).ifPresent(charts::add);
      charts.addAll(SweepCharts.scaling(featured, ""));
      return charts;
    }
    charts.addAll(SweepCharts.scaling(featured, ""));
    // The first chart is at the size that the advice quotes, as the phases always are.
    int first = SweepCharts.sweepThroughAdvice(featured);
    Chart phases = CostCharts.phases(featured);
    charts.add(0, first < 0 ? phases : charts.remove(first));
    HeatChart.of(featured).ifPresent(chart -> charts.add(1, chart));
    runtimes.trend(featured).ifPresent(charts::add);
    SweepCharts.speedUp(featured).ifPresent(charts::add);
    if (first >= 0) {
      charts.add(phases);
    }
    CostCharts.allocation(featured).ifPresent(charts::add);
    runtimes.versions(featured).ifPresent(charts::add);
    if (run.plan().runtimes().size() <= RUNTIMES_DRAWN) {
      Slice.all(run, featured.workload()).stream()
          .filter(other -> !other.side().runtime().equals(featured.side().runtime()))
          .flatMap(other -> SweepCharts.scaling(other, "on " + other.side()).stream().limit(1))
          .forEach(charts::add);
    }
    return charts;
  }
}
