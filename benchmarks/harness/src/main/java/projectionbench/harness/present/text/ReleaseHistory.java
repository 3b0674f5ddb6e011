package projectionbench.harness.present.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Pair;
import projectionbench.harness.analyse.Side;
import projectionbench.harness.model.RuntimeId;

/** Says which release changed what, by comparing each with the one before it in the run. */
public final class ReleaseHistory {
  private ReleaseHistory() {}

  /** Returns a line for each release, or none unless these compare three releases of one run. */
  public static List<String> of(List<Comparison> comparisons) {
    List<Analysis> runs =
        comparisons.stream()
            .flatMap(it -> List.of(it.baseline().run(), it.candidate().run()).stream())
            .toList();
    if (runs.isEmpty() || runs.stream().map(Analysis::manifest).distinct().count() > 1) {
      return List.of();
    }
    List<RuntimeId> runtimes = runs.get(0).plan().runtimeIds();
    if (runtimes.stream().map(RuntimeId::spark).distinct().count() < 3) {
      return List.of();
    }
    // Each variant is followed on its own, so that a setting's effect is not blamed on a release.
    Map<String, Side> latest = new HashMap<>();
    List<Pair> steps = new ArrayList<>();
    for (RuntimeId runtime : runtimes) {
      Side side = runs.get(0).side(runtime);
      Side previous = latest.put(runtime.variant(), side);
      if (previous != null) {
        steps.add(new Pair(previous, side, comparisons.getFirst().sides().acceptsChangedAnswers()));
      }
    }
    return Comparison.of(steps, comparisons.get(0).threshold()).stream()
        .map(step -> ComparisonTables.title(step) + ": " + Conclusion.changesOnly(step))
        .toList();
  }
}
