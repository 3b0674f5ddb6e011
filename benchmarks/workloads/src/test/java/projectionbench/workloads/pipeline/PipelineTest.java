package projectionbench.workloads.pipeline;

import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import projectionbench.workloads.jobs.Pipeline;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.measure.Workloads;
import projectionbench.workloads.protocol.Event;
import projectionbench.workloads.protocol.PipelineSpec;
import projectionbench.workloads.protocol.Switches;
import projectionbench.workloads.strategies.Strategies;

class PipelineTest {
  @TempDir Path folder;

  @AfterEach
  void forgetPipeline() {
    System.clearProperty(Switches.PIPELINE);
  }

  private static void assertRefused(Runnable action, Event.Cause cause, String message) {
    assertThatThrownBy(action::run)
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.why()).isEqualTo(cause));
  }

  private Pipeline pipeline(String schema, String steps) throws IOException {
    return Pipelines.use(Pipelines.spec(schema, steps.split("; ", -1)), folder);
  }

  private Pipeline reading(String name, String content, String schema) throws IOException {
    PipelineSpec spec = Pipelines.spec(schema, "twice := n * 2");
    spec.input.path =
        Files.writeString(folder.resolve(name), content.replace("/", "\n")).toString();
    spec.input.format = name.replaceFirst(".*\\.", "");
    return Pipelines.use(spec, folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"orders", "sensors", "shops"})
  void examplesAreValidAndLayeredKeepsTheirMeaning(String name) throws IOException {
    Pipeline workload = Pipelines.use(Pipelines.example(name), folder);
    workload.validateInput();
    Workloads.prepared(workload).layered();
    Workloads.requireRightAnswer(workload);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          b := a + 1; c := a +                 | step 2 (line 12): [PARSE_SYNTAX_ERROR]
          b := 1; c := nope; d := (            | step 2 (line 12): [UNRESOLVED_COLUMN
          b := a; -a; c := a                   | step 3 (line 13): [UNRESOLVED_COLUMN
          b := 1; b => a; c := a               | step 3 (line 13): [AMBIGUOUS_REFERENCE
          b := no_such_function(a)             | step 1 (line 11): [UNRESOLVED_ROUTINE
          b := 1; c := sum(a)                  | step 2 (line 12): an aggregate needs a window
          b := a + 1 AS c                      | step 1 (line 11): an expr must be one value
          b := 1; {filter: nope > 1}           | step 2 (line 12): [UNRESOLVED_COLUMN
          {select: [a AS b]}; c := a           | step 2 (line 12): [UNRESOLVED_COLUMN
          b := 1; -a; {sort: [a]}              | step 3 (line 13): [UNRESOLVED_COLUMN
          {sort: [a DESCENDING]}               | step 1 (line 11): a sort key must be one value
          {fillna: 0, columns: [nope]}         | step 1 (line 11): [UNRESOLVED_COLUMN
          {column: a, field: f, expr: "1"}     | step 1 (line 11): [DATATYPE_MISMATCH
          {sql: SELECT * FROM nope}            | step 1 (line 11): [TABLE_OR_VIEW_NOT_FOUND
          {sql: DROP VIEW frame}               | step 1 (line 11): sql must be a query
          b := rand(); {filter: b < 0.5}       | step 2 (line 12) gives other rows on each run
          """)
  void aWrongStepIsReportedWithItsPlace(String steps, String message) throws IOException {
    assertRefused(pipeline("a int", steps)::validateInput, Event.Cause.BAD_INPUT, message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          b := a + 1; c := a + 2; a => d; e := d + 3            | 1
          t := a + 1; b := t * 2; t := a + 2; c := t * 3; -t    | 2
          b := a + 1; c := b + 1; d := c + 1; -d; -c            | 1
          b := a + 1; g := explode(array(1, 2)); c := a + 2     | 3
          b := array(1, 2)[a]; a := a + 1                       | 2
          b := current_date; current_date := a                  | 2
          """)
  void layersAreAsFewAsTheMeaningAllows(String steps, int selects) {
    Dataset<Row> input = Sessions.get().sql("SELECT 1 AS a");
    ResolvedSteps resolved = new ResolvedSteps(input, Pipelines.steps(steps.split("; ", -1)));
    assertThat(Strategies.sql(input, resolved.steps()).get(0).arguments).hasSize(selects);
  }

  @Test
  void anAbsentColumnIsIgnoredWithANote() {
    Dataset<Row> input = Sessions.get().sql("SELECT 1 AS a, 2 AS b");
    ResolvedSteps resolved = new ResolvedSteps(input, Pipelines.steps("z => y", "-a", "-a"));
    assertThat(resolved.notes)
        .containsExactly(
            "step 1 (line 11): there is no column `z` to rename, so Spark does nothing",
            "step 3 (line 13): there is no column `a` to drop, so Spark does nothing");
    assertThat(Pipelines.STRATEGIES.values())
        .allSatisfy(
            each -> assertThat(each.apply(input, resolved.steps()).columns()).containsExactly("b"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a", "a desc", "a DESC NULLS FIRST", "`a`ASC nulls last", "-a NULLS LAST", "desc"})
  void aSortKeyMeansWhatItDoesInSql(String key) {
    Dataset<Row> input = Sessions.get().sql("VALUES (2, 3), (null, 2), (1, 1) AS t(a, `desc`)");
    List<PipelineSpec.Step> sort = Pipelines.steps("{sort: ['" + key + "']}");
    assertThat(FrameCalls.of(sort.get(0)).action.apply(input).collectAsList())
        .isEqualTo(Pipelines.chain(input, sort).collectAsList());
  }

  @Test
  void aRefusalCountsTheStepsBeforeItsStretch() throws IOException {
    Pipeline workload =
        Workloads.prepared(pipeline("a int", "{filter: a > 1}; a := rand(); b := a"));
    assertRefused(workload::select, Event.Cause.UNSUPPORTED, "step 3 would repeat");
  }

  @Test
  void oneSelectSaysWhatItCannotExpress() throws IOException {
    Pipeline workload = Workloads.prepared(pipeline("a int", "a := rand(); b := a"));
    assertRefused(
        workload::select, Event.Cause.UNSUPPORTED, "step 2 would repeat a non-deterministic");
    assertRefused(
        workload::lateralAlias, Event.Cause.UNSUPPORTED, "step 2 would read an input column");
  }

  @Test
  void onlyColumnsThatCanVaryGoUnchecked() throws IOException {
    Pipeline workload =
        pipeline(
            "a int, b int",
            "t := now(); u := t; n := row_number() OVER (ORDER BY a % 2); c := a + 1");
    Answer answer = Workloads.answer(workload);
    Dataset<Row> result = workload.layered();
    answer.require(result.withColumn("n", lit(0)));
    assertRefused(
        () -> answer.require(result.withColumn("c", lit(0))), Event.Cause.WRONG_RESULT, "values");
  }

  @Test
  void aWindowWithOneRightAnswerIsChecked() throws IOException {
    Pipeline workload = pipeline("a int", "n := rank() OVER (ORDER BY a)");
    Answer answer = Workloads.answer(workload);
    assertRefused(
        () -> answer.require(workload.layered().withColumn("n", lit(0))),
        Event.Cause.WRONG_RESULT,
        "values");
  }

  @Test
  void theStepsAxisRunsOnlyTheFirstSteps() throws IOException {
    Pipeline workload = pipeline("a int", "b := a; c := b; -a");
    workload.steps = 2;
    assertThat(Workloads.prepared(workload).layered().columns()).containsExactly("a", "b", "c");
  }

  @Test
  void generatesEveryCommonTypeWithSomeNulls() throws IOException {
    Pipeline workload =
        pipeline(
            "a boolean, b tinyint, c smallint, d float, e decimal(3,3), f decimal(38,0), g varchar(5),"
                + " h binary, i date, j timestamp, k timestamp_ntz, l map<string, array<int>>,"
                + " m struct<n: double>, o interval day, p interval year",
            "q := c / b / d / e / f / int(g) / m.n");
    workload.validateInput();
    assertThat(Workloads.prepared(workload).select().where("q IS NULL").count()).isBetween(1L, 59L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          in.csv       | n,s/1,a/2,b/        |
          _in[1].csv   | n,s/1,a/2,b/        | n int, s string
          in.json      | {"n":1}/{"n":2}/    | n int
          """)
  void readsTheUsersFile(String name, String content, String schema) throws IOException {
    Pipeline workload = reading(name, content, schema);
    workload.validateInput();
    assertThat(Workloads.prepared(workload).layered().collectAsList())
        .map(row -> row.<Integer>getAs("twice"))
        .containsExactlyInAnyOrder(2, 4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          in.csv     | n,s/1,a/two,b/    | n int, s string | two
          in.csv     | t,n/1,2/          | n int, s int    | the header lacks `s`
          in.csv     | n/                | n int           | holds no rows
          in.json    | {"n":1}/{"n":/    |                 | as json
          in.json    | {"m":1}/          | n int           | has no column `n`
          in.parquet | not parquet       |                 | as parquet
          """)
  void aFileInTheWrongFormIsAnError(String name, String content, String schema, String message)
      throws IOException {
    assertRefused(reading(name, content, schema)::validateInput, Event.Cause.BAD_INPUT, message);
  }
}
