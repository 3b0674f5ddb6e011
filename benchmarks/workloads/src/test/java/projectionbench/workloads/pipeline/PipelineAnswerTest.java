package projectionbench.workloads.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.measure.StepFailure;
import projectionbench.workloads.protocol.PipelineSpec;

class PipelineAnswerTest {
  private static final String TIED = "row_number() OVER (PARTITION BY k ORDER BY k)";

  private static Dataset<Row> input() {
    return Sessions.get().sql("SELECT id, id % 2 AS k FROM range(20)").localCheckpoint();
  }

  /** The word TIED stands for a window with ties, and MORE for enough steps to store the rows. */
  private static List<PipelineSpec.Step> steps(String text) {
    return Pipelines.steps(
        text.replace("TIED", TIED).replace("MORE; ", "k := k + 0; ".repeat(12)).split("; ", -1));
  }

  private static Answer answer(String steps) {
    Dataset<Row> input = input();
    return PipelineAnswer.of(input, new ResolvedSteps(input, steps(steps)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          n := TIED; s := sum(id) OVER (PARTITION BY k); m := n * 2; p := n > 0 | n m
          u := rank() OVER (PARTITION BY k ORDER BY id); n := TIED              | n
          r := rand(); s := sum(id) OVER (); q := r + s                         | r q
          t := now(); {select: [id, t AS u, "k + 1 AS v"]}                     | u
          t := now(); {sql: "SELECT k, max(year(t)) y FROM frame GROUP BY k"}   | y
          n := TIED; {filter: n = 1}                                            | id
          one := 1; -k; {sql: SELECT * FROM frame LIMIT 3}                      | id
          {sort: [k]}; {sql: SELECT * FROM frame LIMIT 3}                       | id
          """)
  void onlyTheColumnsThatVaryGoUnchecked(String steps, String unchecked) {
    assertThat(answer(steps).uncheckedColumns()).containsExactly(unchecked.split(" ", -1));
  }

  @Test
  void aLimitAfterASortWithoutTiesIsChecked() {
    assertThat(
            answer("{sort: [id DESC]}; x := id + 1; {sql: SELECT * FROM frame LIMIT 3}")
                .uncheckedColumns())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a := id; b := id + N; c := b * 2; -b                                 | 2
          r := rand(); n := TIED; MORE; b := hash(*); k := k + N; k := k * 2   | 16
          {sort: [id]}; id => i; {filter: i > N}; b := i                       | 3
          t := now(); {sql: "SELECT *, N AS n FROM frame"}; b := n             | 2
          a := id; g := explode(sequence(0, N)); b := id                       | 2
          """)
  void fingerprintsAgreeUntilTheStepThatDiffers(String steps, int first) {
    List<String> one = fingerprints(steps.replaceAll("\\bN\\b", "1"));
    List<String> other = fingerprints(steps.replaceAll("\\bN\\b", "2"));
    assertThat(one).hasSameSizeAs(steps(steps));
    assertThat(one.subList(0, first - 1)).isEqualTo(other.subList(0, first - 1));
    assertThat(one.get(first - 1))
        .startsWith("L" + (first + 10) + ":")
        .isNotEqualTo(other.get(first - 1));
  }

  private static List<String> fingerprints(String steps) {
    Dataset<Row> input = input();
    return List.of(
        StepValues.fingerprints(input, new ResolvedSteps(input, steps(steps))).split(" ", -1));
  }

  @Test
  void tiesInOneWindowDoNotHideAWrongValueInAnother() {
    Answer answer = answer("n := TIED; s := sum(id) OVER (PARTITION BY k)");
    Dataset<Row> wrong = Pipelines.chain(input(), steps("n := TIED; s := sum(id) OVER ()"));
    assertThatThrownBy(() -> answer.require(wrong)).hasMessageContaining("the values are not");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          aa := id; bb := id + 1; cc := 1 / k; dd := 2 / k | step 3 (line 13)
          MORE; c := 1 / k; d := c + 1; -c                 | step 13 (line 23)
          dead := 1 / k; c := 2 / k; -dead                 | step 2 (line 12)
          c := 1 / k; {filter: k > 0}; d := 1 / (k - 1)    | step 3 (line 13)
          c := k; {sql: SELECT 1 / c FROM frame}           | step 2 (line 12)
          """)
  void aStepThatThrowsOnTheDataIsNamed(String steps, String place) {
    assertThatThrownBy(() -> answer(steps))
        .isInstanceOf(StepFailure.class)
        .hasMessage(place + " throws on this data");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "c := 1 / k; MORE; -c",
        "c := 1 / (id % 2); MORE; d := if(k = 1, c, 0); -c",
        "c := 1 / k; MORE; {filter: k > 0}",
        "c := 1 / k; MORE; {sql: SELECT * FROM frame WHERE k > 0}"
      })
  void aStepThatSparkNeverRunsOnTheBadRowsDoesNotThrow(String steps) {
    answer(steps).require(Pipelines.chain(input(), steps(steps)));
  }
}
