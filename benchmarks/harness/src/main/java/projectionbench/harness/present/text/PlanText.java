package projectionbench.harness.present.text;

import java.util.List;
import java.util.stream.Stream;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.analyse.Side;

/** A query plan, and a title that says where it is from. */
public record PlanText(String title, String text) {
  /** Returns the cell's physical plan, if it was stored. */
  public static List<PlanText> of(Side side, Result result) {
    return side.run().manifest().physicalPlan(result.cell()).stream()
        .map(text -> new PlanText("The physical plan on Spark " + side, text))
        .toList();
  }

  /** Returns the physical plans of both sides, the baseline's first. */
  public static List<PlanText> of(Comparison sides, Change change) {
    return Stream.of(
            of(sides.baseline(), change.baseline()), of(sides.candidate(), change.candidate()))
        .flatMap(List::stream)
        .toList();
  }
}
