package projectionbench.harness.present.text;

import static org.assertj.core.api.Assertions.assertThat;
import static projectionbench.harness.Runs.cell;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import projectionbench.harness.Runs;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Pair;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.present.Report;
import projectionbench.harness.present.Synthetic;
import projectionbench.harness.present.Terminal;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.Status;

class ConclusionTest {
  private final Runs runs = new Runs();

  @Test
  void weighsCausesByTheTimeLost() {
    for (int size = 1; size <= 3; size++) {
      addCell(cell("a", "usual", size), 10, 10);
      addCell(cell("b", "usual", size), 20, 10);
    }
    addCell(cell("a", "usual", 4), 10, 290);
    addCell(cell("b", "usual", 4), 10, 1190, "did not compile");

    assertThat(Conclusion.of(compare()))
        .anySatisfy(line ->
            assertThat(line)
                .startsWith(
                    "Slower in 4 cells, by a median of 10 ms and 930 ms in total: job/usual by up to 900 ms"
                        + " (1.50× to 4×, mostly the execute phase, after a new fallback: did not compile)."));
  }

  @Test
  void omitsAFallbackThatExplainsLittleOfTheTime() {
    addCell(cell("a", "usual", 1), 10, 10);
    addCell(cell("b", "usual", 1), 10, 30, "did not compile");
    addCell(cell("a", "usual", 2), 100, 10);
    addCell(cell("b", "usual", 2), 900, 10);

    assertThat(String.join(" ", Conclusion.of(compare())))
        .contains("mostly the build phase)")
        .doesNotContain("fallback");
  }

  @Test
  void leadsWithTheLargestChangeInTimeAndNotInRatio() {
    addCell(cell("a", "quick", 1), 1, 1);
    addCell(cell("b", "quick", 1), 13, 1);
    addCell(cell("a", "brittle", 1), 99, 1);
    addCell(cell("b", "brittle", 1), 149, 1);
    addCell(cell("a", "usual", 1), 27_999, 1);
    addCell(cell("b", "usual", 1), 4_999, 1);

    List<String> lines = Conclusion.of(compare());

    assertThat(lines.getFirst())
        .isEqualTo(
            "Per call, the largest proven gain is 23 s (job/usual columns=1, from 28 s to 5 s), and the"
                + " largest proven loss is 50 ms (job/brittle columns=1, from 100 ms to 150 ms).");
    assertThat(String.join(" ", lines))
        .containsSubsequence("job/brittle by 50 ms", "job/quick by 12 ms");
    assertThat(ComparisonTables.counts(compare()))
        .isEqualTo("2 slower (62 ms in total), 1 faster (23 s in total)");
  }

  @Test
  void leadsWithCorrectnessWhenACellBroke() {
    addCell(cell("a", "usual", 1), 100, 1);
    addCell(cell("b", "usual", 1), 10, 1);
    addCell(cell("a", "quick", 1), 1, 1);
    runs.failed(cell("b", "quick", 1), Status.TIMEOUT);

    assertThat(String.join(" ", Conclusion.of(compare())))
        .containsSubsequence("Broke: 1 cell", "Per call");
  }

  @Test
  void listsTheWorstMeanFirst() {
    Map<String, Double> slowDowns = Map.of("w1", 1.2, "w2", 1.4, "w3", 1.3, "w4", 1.8);
    Synthetic run = new Synthetic().on("3.5.10", "4.3.0");
    List.of("w1", "w2", "w3", "w4").forEach(name -> run.workload(name, "select", "columns=1"));
    run.noise = 0.0001;
    run.millis =
        cell ->
            cell.runtime().spark().equals("4.3.0")
                ? 100 * slowDowns.getOrDefault(cell.benchCase().workload(), 1.0)
                : 100;

    assertThat(String.join(" ", Conclusion.of(run.analysis().comparisons(0.1).getFirst())))
        .contains("Slower on average: w4 1.80×; w2 1.40×; w3 1.30×; and 1 more.");
  }

  @Test
  void countsCellsThatWorkOnNeitherSideAsUnmeasured() {
    addCell(cell("a", "usual", 1), 10, 10);
    addCell(cell("b", "usual", 1), 10, 10);
    runs.failed(cell("a", "usual", 2), Status.TIMEOUT)
        .failed(cell("b", "usual", 2), Status.TIMEOUT);
    runs.failed(cell("a", "quick", 1), Status.TIMEOUT).failed(cell("b", "quick", 1), Status.FAILED);

    assertThat(ComparisonTables.counts(compare())).isEqualTo("1 same, 2 unmeasured");
    assertThat(String.join(" ", Conclusion.of(compare())))
        .contains("2 cells work on neither side", "Unchanged: 1 cell,", "No time is inconclusive");
  }

  @Test
  void statesDifferentJdksFirstInEveryOutput(@TempDir Path outputDirectory) {
    addCell(cell("a", "usual", 1), 10, 10);
    addCell(cell("b", "usual", 1), 10, 10);
    assertThat(Conclusion.warnOfDifferentJdks(compare())).isEmpty();
    runs.withJdk("a", "11.0.2").withJdk("b", "25.0.3");
    String expected = "This measures two changes at once: a ran on JDK 11.0.2 and b on JDK 25.0.3";

    Report.write(Analysis.of(runs.build()), outputDirectory);

    assertThat(Terminal.comparison(List.of(compare()))).startsWith("b against a\n  " + expected);
    assertThat(outputDirectory.resolve("summary.md")).content().contains("> **" + expected);
    assertThat(outputDirectory.resolve("index.html")).content().contains("<strong>" + expected);
    assertThat(Conclusion.changesOnly(compare())).startsWith(expected);
  }

  @Test
  void doesNotCallAChangeOfTheJdkAloneTwoChanges() {
    addCell(cell("a", "usual", 1), 10, 10);
    RuntimeId runtime = new RuntimeId("a", "");
    Pair sides =
        new Pair(
            Analysis.of(runs.withJdk("a", "17").build()).side(runtime),
            Analysis.of(runs.withJdk("a", "25").build()).side(runtime));

    assertThat(Conclusion.warnOfDifferentJdks(Comparison.of(List.of(sides), 0.1).getFirst()))
        .contains("The JDKs differ: a ran on JDK 17 and a on JDK 25.");
  }

  private void addCell(Cell cell, double buildMillis, double executeMillis, String... fallbacks) {
    for (int fork = 1; fork <= 3; fork++) {
      var calls =
          List.of(Runs.call(0, buildMillis + executeMillis, buildMillis, 0, 0, executeMillis, 1));
      runs.add(
          new Observation(
              cell,
              fork,
              Status.OK,
              "",
              calls,
              Map.of(),
              true,
              Runs.facts("x", 1, List.of(fallbacks))));
    }
  }

  private Comparison compare() {
    return Analysis.of(runs.build()).comparisons(0.1).getFirst();
  }
}
