package projectionbench.harness.present.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import projectionbench.harness.Runs;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.store.Facts;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.Status;
import projectionbench.harness.store.Timing;

class CausesTest {
  private final Runs runs = new Runs();

  @Test
  void slowerExecutionIsNotBlamedOnRulesThatHardlyMoved() {
    measure("a", 10, 300, Map.of("Resolve", 2.0), "old");
    measure("b", 14, 900, Map.of("Resolve", 6.0), "old", "did not compile");
    assertThat(causes())
        .isEqualTo("the execute phase went from 300 ms to 900 ms; new fallback: did not compile");
  }

  @Test
  void onlyRulesThatMovedWithTheTimeAreNamed() {
    measure("a", 900, 10, Map.of("Deduplicate", 800.0));
    measure("b", 300, 20, Map.of("Resolve", 200.0));
    assertThat(causes())
        .isEqualTo(
            "the build phase went from 900 ms to 300 ms; Deduplicate took 800 ms and is no longer among the slowest rules");
  }

  private void measure(
      String spark, double build, double execute, Map<String, Double> rules, String... fallbacks) {
    List<Timing> calls = List.of(Runs.call(0, build + execute, build, 0, 0, execute, 1));
    Facts facts = Runs.facts("x", 1, List.of(fallbacks));
    runs.add(
        new Observation(Runs.cell(spark, "usual", 1), 1, Status.OK, "", calls, rules, true, facts));
  }

  private String causes() {
    return Causes.of(Analysis.of(runs.build()).comparisons(0.05).get(0).changes().get(0));
  }
}
