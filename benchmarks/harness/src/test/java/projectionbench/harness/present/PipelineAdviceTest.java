package projectionbench.harness.present;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import projectionbench.harness.model.Workload;
import projectionbench.harness.store.Status;

class PipelineAdviceTest {
  @TempDir Path folder;

  private static Synthetic pipeline(double chain, double layered, double withColumns, double sql) {
    Synthetic run =
        new Synthetic()
            .workload(Workload.PIPELINE, "with-column layered with-columns sql", "steps=400");
    Map<String, Double> millis =
        Map.of("with-column", chain, "layered", layered, "with-columns", withColumns, "sql", sql);
    run.millis = cell -> millis.get(cell.benchCase().strategy());
    run.withSmallChange = Set.of("layered");
    return run;
  }

  private static String advice(Synthetic run) {
    return Terminal.rewrites(run.analysis(), Path.of("my runs", "1"));
  }

  @Test
  void theVerdictComesFirstAndTheLibraryBeatsFasterUnrolledCode() throws IOException {
    Synthetic run = pipeline(1000, 200, 300, 100);
    assertThat(advice(run))
        .startsWith("Use the library: ")
        .contains("It gave the same rows.", "Python  change to layered", "no library, sql takes")
        .doesNotContain("sql text");
    assertThat(advice(run).lines()).hasSizeLessThan(10);

    Outputs.report(run, folder);
    assertThat(folder.resolve("rewrite.py")).hasContent("# sql text");
    assertThat(folder.resolve("summary.md"))
        .content()
        .contains("Use the library")
        .doesNotContain("| sql");
    assertThat(Outputs.page(folder).select("article").text())
        .contains("Use the library", "change to layered");
  }

  @Test
  void independentStepsNeedNoLibrary() {
    Synthetic run = pipeline(1000, 200, 300, 100);
    run.withSmallChange = Set.of("layered", "with-columns");
    assertThat(advice(run)).startsWith("Use one withColumns: ").contains("change to with-columns");
  }

  @Test
  void leavesThePipelineOnlyIfAWorthwhileGainIsRuledOut() throws IOException {
    Synthetic small = pipeline(150, 100, 110, 120);

    assertThat(advice(small))
        .startsWith("Leave it as it is.")
        .contains("which is less than 2x")
        .doesNotContain("change to", "rewrite.", "--forks");
    assertThat(Outputs.page(Outputs.report(small, folder)).select(".rewrite")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"16000, 1, 0.04, 3", "48000, 1, 0.04, 3", "17000, 3, 0.08, 5"})
  void reportsUndecidedWithTheCommandThatAddsForks(
      double chainMillis, int forkCount, double noise, int expectedForkCount) throws IOException {
    Synthetic run = pipeline(chainMillis, 9600, 20_000, 20_000);
    run.forks = forkCount;
    run.noise = noise;
    String command = "scripts/projection-bench run quick --forks " + expectedForkCount + " --out ";

    assertThat(advice(run))
        .startsWith("Undecided.")
        .contains("neither proven nor ruled out", command + "'my runs/1'")
        .doesNotContain("change to", "rewrite.");
    assertThat(Outputs.page(Outputs.report(run, folder)).select("article").text())
        .contains("Undecided", command + "RUN_DIRECTORY");
    assertThat(folder.resolve("summary.md")).content().contains("**Undecided.**", command);
  }

  @Test
  void reportsUndecidedUntilEveryStrategyIsMeasured() {
    Synthetic run = pipeline(150, 140, 10, 10);
    run.cellsReached = 2;

    assertThat(advice(run)).startsWith("Undecided.").contains("run quick --out 'my runs/1'");
  }

  @Test
  void aStrategyThatWasWrongOnAnyRuntimeIsNeverAdvised() {
    Synthetic run = pipeline(1000, 100, 300, 200).on("3.5.10", "4.3.0");
    run.status =
        cell ->
            cell.benchCase().strategy().equals("layered") && cell.runtime().spark().equals("3.5.10")
                ? Status.WRONG_RESULT
                : Status.OK;
    assertThat(advice(run)).startsWith("Rewrite it as sql: ").contains("rewrite.scala");
  }

  @Test
  void aChainThatFailsIsWorthChanging() {
    assertThat(advice(pipeline(2 * Synthetic.TIMEOUT, 200, 300, 100)))
        .startsWith("Use the library.")
        .contains("with-column times out");
  }

  @Test
  void thereIsNoVerdictWithoutTheChain() {
    assertThat(advice(new Synthetic().workload(Workload.PIPELINE, "layered sql", "rows=400")))
        .startsWith("No verdict, because with-column was not measured.");
  }

  @Test
  void theUncheckedColumnsAreNamed() {
    Synthetic run = pipeline(1000, 200, 300, 100);
    run.uncheckedColumns = List.of("draw", "n");
    assertThat(advice(run)).containsPattern("same rows, apart from .* in draw, n\\.");
  }
}
