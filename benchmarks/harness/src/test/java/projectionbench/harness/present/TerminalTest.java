package projectionbench.harness.present;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.store.Status;

class TerminalTest {
  private final Synthetic run = Synthetic.small();

  @Test
  void winnersAndFailuresHaveNoControlCharacters() {
    run.noise = 0;
    run.userText = "caf\u00e9 \u001b[31m\nbroke";
    run.workload("broken", "sql", "columns=1").status =
        cell -> cell.benchCase().workload().equals("broken") ? Status.FAILED : Status.OK;
    assertThat(Terminal.winners(run.analysis()))
        .doesNotContain("unproven")
        .containsPattern(
            "add-columns +with-column +6.4 s +select +119 ms +54x \\(54 to 54\\) +50 columns")
        .contains("1 cell failed", "café ?[31m broke")
        .matches("[ -~é\n]+");
  }

  @Test
  void aStrategyThatBeatsTheAdvisedOneIsNotCalledAsGood() {
    Synthetic crossing =
        new Synthetic()
            .workload(
                "add-columns",
                "with-column select layered",
                "columns=400 depth=1",
                "columns=50 depth=8");
    crossing.noise = 0.001;
    crossing.millis =
        cell ->
            switch (cell.benchCase().strategy() + " " + cell.benchCase().params().size("depth")) {
              case "with-column 1" -> 7000;
              case "layered 1" -> 1400;
              case "select 1", "select 8" -> 700;
              default -> 150;
            };
    assertThat(Terminal.winners(crossing.analysis()))
        .containsPattern("with-column +7 s +layered")
        .contains("faster here, but not at every size: select")
        .doesNotContain("as good here");
  }

  @Test
  void aComparisonPutsRegressionsFirstAndSaysWhatElseDiffers() {
    run.runtimes = List.of(new RuntimeId("4.3.0", ""), new RuntimeId("3.5.10", "tuned"));
    run.noise = 0.001;
    run.millis =
        cell ->
            Synthetic.typicalMillis(cell)
                * (cell.toString().contains("tuned add-columns/select") ? 0.25 : 1);
    assertThat(Terminal.comparison(run.analysis().comparisons(0.05)))
        .startsWith(
            """
            3.5.10 tuned against 4.3.0
              Per call, the largest proven loss is 6.4 s (add-columns/with-column columns=400, from 6.4 s to 13 s), and the largest proven gain is 89 ms (add-columns/select columns=400, from 119 ms to 30 ms).
              Answers are the same in every cell that works on both sides (8).
              Nothing broke.
              Slower in 4 cells, by a median of 250 ms and 6.9 s in total: add-columns/with-column by up to 6.4 s (1.17x to 2.00x, mostly the build phase).
              Faster in 4 cells, by a median of 28 ms and 162 ms in total: add-columns/select by up to 89 ms (4x, mostly the build and execute phases). Faster on average: add-columns 1.53x.
              No time is inconclusive.
            """)
        .containsSubsequence(
            "3.5.10 tuned against 4.3.0: 4 slower (6.9 s in total), 4 faster (162 ms in total)",
            "Regressions",
            "with-column columns=400",
            "6.4 s",
            "13 s",
            "allocation 2.00x",
            "ResolveReferences",
            "Improvements",
            "Workloads, as geometric means",
            "Sweeps that changed",
            "Scala",
            "2.13.16",
            "2.12.18",
            "does not know these settings: spark.sql.unknown");
  }

  @Test
  void anInconclusiveCellSaysHowManyForksWouldDo() {
    run.on("4.0.5", "4.3.0").noise = 0.3;
    assertThat(Terminal.comparison(run.analysis().comparisons(0.05)))
        .containsPattern("needs \\D+ \\d+ forks");
  }

  @Test
  void limitsFollowOnlyTheAxisThatWasSearched() {
    Synthetic two =
        new Synthetic()
            .workload(
                "job",
                "select",
                Synthetic.sweep("columns=%s rows=1", 1, 2, 4),
                Synthetic.sweep("columns=%s rows=9", 1, 2));
    two.purpose = Plan.Purpose.LIMITS;
    assertThat(Terminal.limits(two.analysis()).lines().filter(line -> line.contains("job/select")))
        .satisfiesExactly(
            line -> assertThat(line).containsPattern("rows=1 +4 columns"),
            line -> assertThat(line).containsPattern("rows=9 +2 columns"));
  }

  @Test
  void limitsIncludeAStrategyThatFailedAtItsOnlySize() {
    run.workload("wide-sum", "left-deep", "columns=64").status =
        cell ->
            cell.toString().matches(".*(with-column columns=400|left-deep.*)")
                ? Status.TIMEOUT
                : Status.OK;
    run.purpose = Plan.Purpose.LIMITS;
    assertThat(Terminal.limits(run.analysis()))
        .containsPattern("with-column +100 columns .* times out at 400 columns")
        .containsPattern("select +400 columns .* no failure found")
        .containsPattern("left-deep +none +- +times out at 64 columns");
  }
}
