package projectionbench.workloads.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.protocol.PipelineSpec;
import projectionbench.workloads.steps.Step;

/** A strategy refuses a pipeline if it could evaluate a step for rows that the chain skips. */
class GuardedStepsTest {
  private static final String ANSI = "spark.sql.ansi.enabled";
  private static final String REASON = "can throw, and might be evaluated for rows";
  private static final List<String> MERGING_STRATEGIES =
      List.of("select", "lateralAlias", "withColumns", "sql");

  @BeforeEach
  void configureSession() {
    Sessions.get().conf().set(ANSI, true);
    UDF1<String, Integer> parseInteger = Integer::valueOf;
    Sessions.get().udf().register("parse_integer", parseInteger, DataTypes.IntegerType);
  }

  @AfterEach
  void restoreSession() {
    Sessions.get().conf().unset(ANSI);
  }

  /** In the rows with an even id, b is 0 and t is not a number. */
  private static Dataset<Row> createInput() {
    return Sessions.get()
        .range(4)
        .selectExpr(
            "id + 10 AS a",
            "id % 2 AS b",
            "if(id % 2 = 0, 'n/a', string(id)) AS t",
            "concat('{\"p\":', id, '}') AS j")
        .localCheckpoint();
  }

  private static List<PipelineSpec.Step> parseSteps(String text) {
    return Pipelines.steps(text.split(" \\| ", -1));
  }

  private static Dataset<Row> applyStrategy(String strategy, Dataset<Row> input, String text) {
    List<Step> steps = new ResolvedSteps(input, parseSteps(text)).steps();
    return Pipelines.STRATEGIES.get(strategy).apply(input, steps);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "u := from_json(j, 'p long') | v := u.p | x := int(t) | x := if(t != 'n/a', x, null)",
        "u := a * 2.5D | v := u + 1 | x := a / b | x := CASE WHEN b != 0 THEN x END",
        "u := a | v := u | x := parse_integer(t) | ok := b = 1 AND x > 0 | -x",
        "c := regexp_replace(t, '[^0-9]', '') | ok := c RLIKE '^[0-9]+$' | x := int(t) | {filter: ok}",
        "u := a | w := max(a) OVER () | x := int(t) | {filter: b = 1}",
        "u := a | v := u | x := int(t) | y := x | x := 0 | y := nullif(b, 0) + y",
        "u := a | v := u | x := struct(int(t) AS parsed, b) | x := x.b",
        "u := a | v := u | x := int(t) | {select: ['if(b = 1, x, 0) AS y']}",
        "u := a | v := u | x := int(t) | {sql: SELECT * FROM frame WHERE b = 1 LIMIT 5}",
        "u := a | v := u | {select: ['*', 'int(t) AS x']} | x := if(b = 1, x, 0)"
      })
  void refusesAGuardedStepThoughNoSampleRowThrows(String text) {
    Dataset<Row> sample = createInput().filter("b = 1");
    for (String strategy : List.of("withColumns", "sql")) {
      assertThatThrownBy(() -> applyStrategy(strategy, sample, text))
          .isInstanceOf(Refusal.class)
          .hasMessageContaining("step 3 " + REASON);
    }
    for (String strategy : List.of("select", "lateralAlias")) {
      assertThatThrownBy(() -> applyStrategy(strategy, sample, text)).isInstanceOf(Refusal.class);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x := if(b = 1, int(t), null) | y := x + 1",
        "x := a * 2 | x := round(x + b, 1) | x := 100 - x",
        "x := a / (b + 1) | y := if(b = 1, x, 0)",
        "x := upper(t) | x := if(b = 1, x, null)",
        "x := try_cast(t AS int) | x := if(b = 1, x, null)",
        "x := int(t) | y := a + 1 | {filter: b = 1}",
        "x := a + 1 | g := explode(array(1, 2))",
        "{fillna: 0.5, columns: [a]} | x := a | y := b | {sql: SELECT * FROM frame LIMIT 9}",
        "x := int(t) | y := a + 1 | -x"
      })
  void mergesStepsWhoseEvaluationCannotChange(String text) {
    Dataset<Row> input = createInput();
    Answer expected = Answer.of(Pipelines.chain(input, parseSteps(text)));
    for (String strategy : List.of("select", "withColumns", "sql")) {
      expected.require(applyStrategy(strategy, input, text));
    }
  }

  @Test
  void withoutAnsiModeAUdfCanThrowButACastCannot() {
    Sessions.get().conf().set(ANSI, false);
    String guard = " | x := if(b = 1, x, null)";
    assertThat(applyStrategy("sql", createInput(), "x := int(t)" + guard).count()).isEqualTo(4);
    assertThatThrownBy(() -> applyStrategy("sql", createInput(), "x := parse_integer(t)" + guard))
        .hasMessageContaining(REASON);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-x", "{filter: b = 1}", "x := if(b = 1, x, 0)"})
  void refusesACheckpointAfterAStepThatTheChainSkips(String lastStep) {
    String padding = " | y := 1".repeat(19);
    assertThatThrownBy(() ->
            applyStrategy("checkpoint", createInput(), "x := int(t)" + padding + " | " + lastStep))
        .hasMessageContaining("step 1 " + REASON);
    String afterCheckpoint = "y := 0" + padding + " | x := int(t) | " + lastStep;
    assertThat(applyStrategy("checkpoint", createInput(), afterCheckpoint).collectAsList())
        .isNotEmpty();
  }

  @Test
  void aStrategyThatAcceptsARandomPipelineSucceedsWhereTheChainDoes() {
    Random random = new Random(24);
    Dataset<Row> input = createInput();
    int acceptedCount = 0;
    for (int i = 0; i < Integer.getInteger("pipeline.cases", 40); i++) {
      String text = generatePipeline(random);
      Dataset<Row> chain = Pipelines.chain(input, parseSteps(text));
      if (catchThrowable(chain::collectAsList) != null) {
        continue;
      }
      Answer expected = Answer.of(chain);
      for (String strategy : MERGING_STRATEGIES) {
        Throwable failure =
            catchThrowable(() -> expected.require(applyStrategy(strategy, input, text)));
        if (failure == null) {
          acceptedCount++;
        } else {
          assertThat(failure)
              .as("%s on %s", strategy, text)
              .isInstanceOfSatisfying(
                  Refusal.class, refusal -> assertThat(refusal.why()).hasToString("UNSUPPORTED"));
        }
      }
    }
    assertThat(acceptedCount).as("pipelines that a strategy accepted").isGreaterThan(10);
  }

  private static String generatePipeline(Random random) {
    List<String> steps = new ArrayList<>();
    steps.add(pick(random, "x := int(t)", "x := a / b", "x := parse_integer(t)", "x := a"));
    steps.add(
        pick(
            random,
            "u := from_json(j, 'p long') | v := u.p",
            "u := transform(array(a, b), e -> e + 1) | v := u[0]",
            "u := regexp_replace(t, '[^0-9]', '') | v := length(u)",
            "v := max(a) OVER ()",
            "v := a"));
    Collections.shuffle(steps, random);
    steps.add(
        pick(
            random,
            "x := if(b = 1, x, null)",
            "x := nullif(b, 0) * x",
            "y := b = 0 OR x > 0 | -x",
            "y := x + 1 | {filter: b = 1}",
            "y := x + 1 | {filter: v > 0 AND b = 1}",
            "{select: [v, 'coalesce(nullif(b, 1), x) AS y']}",
            "y := x + 1 | {select: [v]}"));
    return String.join(" | ", steps);
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
