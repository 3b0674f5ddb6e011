package projectionbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static projectionbench.harness.Runs.cell;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import projectionbench.harness.Runs;
import projectionbench.harness.model.Method.Mode;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.Status;
import projectionbench.harness.store.StoredRun;

/** {@code compare --fail-on-regression} passes only on evidence. */
class GateTest {
  @TempDir Path home;

  @Test
  void aPassSaysWhatItRuledOutAndWhatItCouldNotCompare() {
    Runs runs = unchanged(3).failed(cell("a", "quick", 1), Status.TIMEOUT);

    assertGate(runs.failed(cell("b", "quick", 1), Status.TIMEOUT), 0, "more than 1.0");
    assertGate(runs, 0, "the time is ruled out in 3 cells", "a side lacks a result: 1 cell");
  }

  @Test
  void oneTripledCellAmongHundredsFails() {
    Runs runs =
        unchanged(349)
            .timed(cell("a", "quick", 1), 18_000, 17_000, 19_000)
            .timed(cell("b", "quick", 1), 53_000, 45_000, 62_000);

    assertGate(runs, 1, "regressions in 1 cell");
  }

  @Test
  void aSlowerWorkloadFailsThoughNoCellIsProven() {
    Random random = new Random(1);
    Runs runs = new Runs();
    for (int size = 1; size <= 350; size++) {
      runs.timed(cell("a", "usual", size), 100, 100, 100);
      runs.timed(
          cell("b", "usual", size),
          random.doubles(3).map(each -> 125 * Math.exp(2.5 * (each - 0.5))).toArray());
    }

    assertGate(runs, 1, "Gate failed: a slower mean in 2", "Slower on average: job 1.2");
  }

  @Test
  void aWrongAnswerFailsWhateverTheOtherSideDid() {
    for (List<Status> sides :
        List.of(
            List.of(Status.TIMEOUT, Status.WRONG_RESULT),
            List.of(Status.WRONG_RESULT, Status.WRONG_RESULT),
            List.of(Status.WRONG_RESULT, Status.UNSUPPORTED))) {
      Runs runs = unchanged(1).failed(cell("a", "quick", 1), sides.get(0));

      assertGate(
          runs.failed(cell("b", "quick", 1), sides.get(1)),
          1,
          "a wrong answer in",
          "Answers are wrong or differ in 1 cell: job/quick");
    }
  }

  @Test
  void noTimeAtAllIsUndecided() {
    Runs runs =
        new Runs()
            .failed(cell("a", "usual", 1), Status.FAILED)
            .failed(cell("b", "usual", 1), Status.FAILED);

    assertGate(runs, 4, "nothing was measured", "run --timeout 300s --out");
  }

  @Test
  void aLargeSlowDownThatIsNotRuledOutNamesItsCellAndTheCommand() {
    Runs runs =
        unchanged(1).timed(cell("a", "quick", 1), 9, 9, 9).timed(cell("b", "quick", 1), 8, 10, 13);

    assertGate(runs, 4, "b job/quick columns=1", "run --forks 5 --out " + home.resolve("run"));
    assertThat(
            Cli.run("compare --fail-on-regression --threshold 60%", home.resolve("run")).status())
        .isZero();
  }

  @Test
  void oneForkIsUndecided() {
    Runs runs = new Runs().timed(cell("a", "usual", 1), 1).timed(cell("b", "usual", 1), 900);

    assertGate(runs, 4, "no interval", "--forks 3");
  }

  @Test
  void formatsShareNoTimeVerdict() {
    Path before =
        store("before", new Runs().timed(cell("a", "usual", 1), 9, 9, 9).build(Mode.SHARED, 1));
    Path after = store("after", new Runs().timed(cell("a", "usual", 1), 90, 90, 90).build());

    Cli gate = Cli.run("compare --fail-on-regression", before, after, "--out", home.resolve("out"));

    assertThat(gate.status()).isEqualTo(4);
    assertThat(gate.output())
        .contains("Answers are the same", "Times were not compared", "before-again")
        .doesNotContain("slower");
  }

  @Test
  void aSteadyRunGatesAllocationAndPlansButNotTime() {
    assertThat(steady("--gate steady", 1.05e6, 40).status()).isZero();
    assertThat(steady("--gate steady", 1.2e6, 40).status()).isEqualTo(1);
    assertThat(steady("--gate steady", 1e6, 50).status()).isEqualTo(1);
    assertThat(steady("--gate time", 1e6, 40).status()).isEqualTo(4);
  }

  @Test
  void statesTheGateResultInBothSummaries() {
    Path run =
        store(
            "run",
            unchanged(1)
                .timed(cell("a", "quick", 1), 100, 101, 99)
                .timed(cell("b", "quick", 1), 120, 121, 119)
                .build());
    Path outputDirectory = home.resolve("out");

    Cli.run("report", run);
    Cli gate =
        Cli.run("compare --fail-on-regression --threshold 50%", run, "--out", outputDirectory);

    assertThat(run.resolve("summary.md"))
        .content()
        .contains("Gate failed: regressions in 1 cell. This is for --gate time --threshold 10%.");
    assertThat(gate.status()).isZero();
    assertThat(outputDirectory.resolve("summary.md"))
        .content()
        .contains("Gate passed: answers are the same in 2 cells", "--threshold 50%.");
  }

  @Test
  void refusesToGateARunAgainstItself() {
    StoredRun run = unchanged(1).build();

    Cli gate = Cli.run("compare --fail-on-regression", store("run", run), store("copy", run));

    assertThat(gate.output()).contains("hold the same run");
    assertThat(gate.status()).isEqualTo(2);
  }

  private Cli steady(String gate, double bytes, int expressions) {
    Runs runs = new Runs().timed(cell("a", "usual", 1), 9);
    runs.add(
        new Observation(
            cell("b", "usual", 1),
            1,
            Status.OK,
            "",
            List.of(Runs.call(0, 90, 90, 0, 0, 0, bytes)),
            Map.of(),
            true,
            Runs.facts("x1", expressions, List.of())));
    return Cli.run(
        "compare --fail-on-regression " + gate, store("run", runs.build(Mode.STEADY, 2)));
  }

  private static Runs unchanged(int cells) {
    Runs runs = new Runs();
    for (int size = 1; size <= cells; size++) {
      runs.timed(cell("a", "usual", size), 100, 101, 99)
          .timed(cell("b", "usual", size), 99, 100, 101);
    }
    return runs;
  }

  private void assertGate(Runs runs, int status, String... output) {
    Cli gate = Cli.run("compare --fail-on-regression", store("run", runs.build()));
    assertThat(gate.output()).contains(output);
    assertThat(gate.status()).isEqualTo(status);
  }

  private Path store(String name, StoredRun run) {
    run.write(home.resolve(name));
    return home.resolve(name);
  }
}
