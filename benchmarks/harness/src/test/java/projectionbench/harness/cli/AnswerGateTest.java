package projectionbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static projectionbench.harness.Runs.cell;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import projectionbench.harness.Runs;
import projectionbench.harness.store.Facts;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.Status;

/** How the gate judges the answers of two runs whose files differ. */
class AnswerGateTest {
  private static final String GATE = "compare --fail-on-regression";
  private static final String ACCEPTING_GATE = GATE + " --accept-changed-answers";

  @TempDir Path home;

  /** An empty input fingerprint is that of a run stored before they were recorded. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # changed | input before | input after | answer after | status | message
          jars      | x1 | x1 | xb | 1 | Gate failed: a changed answer in 1 cell
          jars      | '' | '' | xb | 1 | Gate failed: a changed answer in 1 cell
          jars      | '' | x1 | xb | 1 | Gate failed: a changed answer in 1 cell
          jars      | x1 | x2 | xb | 4 | Gate undecided: the input changed
          jars      | x1 | x1 | xa | 0 | Gate passed: answers are the same in 1 cell
          pipeline  | x1 | x1 | xb | 1 | Gate failed: a changed answer in 1 cell
          pipeline  | '' | '' | xb | 1 | Gate failed: a changed answer in 1 cell
          pipeline  | x1 | x2 | xb | 4 | Gate undecided: the input changed
          input     | x1 | x1 | xb | 1 | Gate failed: a changed answer in 1 cell
          input     | x1 | x2 | xb | 4 | Gate undecided: the input changed
          input     | '' | '' | xb | 4 | Gate undecided: the input changed
          input     | x1 | x2 | xa | 0 | Gate passed: answers are the same in 1 cell
          library code | x1 | x2 | xb | 1 | load different input rows
          """)
  void judgesAnswersByTheInputRows(
      String changedKey,
      String inputBefore,
      String inputAfter,
      String answerAfter,
      int expectedStatus,
      String expectedMessage) {
    Path before = storeRun("before", changedKey, createFacts("xa", inputBefore), 100);
    Path after = storeRun("after", changedKey, createFacts(answerAfter, inputAfter), 100);

    Cli gate = Cli.run(GATE, before, after);

    assertThat(gate.output()).contains(expectedMessage);
    assertThat(gate.status()).isEqualTo(expectedStatus);
    if (expectedStatus != 0) {
      assertThat(gate.output())
          .contains("--accept-changed-answers")
          .doesNotContain("are the same", "--forks");
      Cli accepted = Cli.run(ACCEPTING_GATE, before, after);
      assertThat(accepted.output())
          .contains("Gate passed: changed answers were accepted in 1 cell")
          .doesNotContain("are the same");
      assertThat(accepted.status()).isZero();
    }
  }

  @Test
  void neverCallsMissingAnswersTheSame() {
    Path before = storeRun("before", "jars", null, 100);
    Path after = storeRun("after", "jars", createFacts("xa", "x1"), 100);

    Cli gate = Cli.run(GATE, before, after);
    Cli accepted = Cli.run(ACCEPTING_GATE, before, after);

    assertThat(gate.output()).contains("Gate undecided: a side stores no answer for 1 cell");
    assertThat(gate.status()).isEqualTo(4);
    assertThat(accepted.output()).contains("Gate passed: answers were not compared in 1 cell");
    assertThat(gate.output() + accepted.output()).doesNotContain("are the same");
  }

  @Test
  void stillJudgesTimeWhenChangedAnswersAreAccepted() {
    Path before = storeRun("before", "jars", createFacts("xa", "x1"), 100);
    Path after = storeRun("after", "jars", createFacts("xb", "x1"), 200);

    Cli gate = Cli.run(ACCEPTING_GATE, before, after);

    assertThat(gate.output()).contains("Gate failed: regressions in 1 cell");
    assertThat(gate.status()).isEqualTo(1);
  }

  @Test
  void neverAcceptsAWrongResult() {
    Path before = storeRun("before", "jars", createFacts("xa", "x1"), 100);
    Path after = home.resolve("after");
    new Runs().failed(cell("a", "usual", 1), Status.WRONG_RESULT).build().write(after);

    assertThat(Cli.run(ACCEPTING_GATE, before, after).status()).isEqualTo(1);
  }

  private static Facts createFacts(String answer, String inputFingerprint) {
    return new Facts(answer, inputFingerprint, "", List.of(), Map.of(), Map.of(), List.of());
  }

  /** The run's name is also its checksum under {@code checksumKey}. */
  private Path storeRun(String name, String checksumKey, @Nullable Facts facts, double millis) {
    Runs runs = new Runs().withChecksum(checksumKey, name);
    for (int fork = 1; fork <= 3; fork++) {
      var calls = List.of(Runs.call(0, millis + fork, millis + fork));
      runs.add(
          new Observation(
              cell("a", "usual", 1), fork, Status.OK, "", calls, Map.of(), true, facts));
    }
    runs.build().write(home.resolve(name));
    return home.resolve(name);
  }
}
