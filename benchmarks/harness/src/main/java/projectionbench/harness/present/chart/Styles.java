package projectionbench.harness.present.chart;

import java.awt.Color;
import java.util.List;
import java.util.stream.IntStream;
import projectionbench.harness.analyse.Verdict;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.model.Workload;
import projectionbench.harness.present.draw.Style;
import projectionbench.harness.present.draw.Theme;
import projectionbench.workloads.protocol.Metric;

/** Gives each strategy, runtime, phase and verdict the same look in every chart. */
public final class Styles {
  /** Strategies that several workloads have, which look the same in all of them. */
  private static final List<String> SHARED =
      List.of(
          "with-column",
          "select",
          "layered",
          "with-columns",
          "lateral-alias",
          "sql",
          "checkpoint",
          "map");

  private Styles() {}

  /** A workload's own strategies take the slots that its shared ones leave, in order. */
  public static Style of(Workload workload, String strategy) {
    if (SHARED.contains(strategy)) {
      return Style.slot(SHARED.indexOf(strategy));
    }
    List<String> names = workload.strategies().stream().map(Workload.Strategy::name).toList();
    int rank = names.stream().filter(name -> !SHARED.contains(name)).toList().indexOf(strategy);
    return Style.slot(
        IntStream.iterate(0, slot -> slot + 1)
            .filter(slot -> slot >= SHARED.size() || !names.contains(SHARED.get(slot)))
            .skip(rank)
            .findFirst()
            .orElseThrow());
  }

  static Style of(Plan plan, RuntimeId runtime) {
    return Style.slot(plan.runtimeIds().indexOf(runtime));
  }

  static Color of(Metric phase) {
    int[] colors = {0x332288, 0x88ccee, 0xddcc77, 0xaa4499, 0x117733, 0xbbbbbb};
    return new Color(colors[Metric.of(Metric.Kind.PHASE).indexOf(phase)]);
  }

  static Style of(Verdict verdict) {
    return switch (verdict) {
      case BROKE, SLOWER -> Style.slot(0);
      case FIXED, FASTER -> Style.slot(1);
      case SAME -> new Style(Theme.MUTED, Style.slot(0).marker());
      case INCONCLUSIVE, UNMEASURED -> new Style(Theme.NEUTRAL, Style.slot(3).marker());
    };
  }
}
