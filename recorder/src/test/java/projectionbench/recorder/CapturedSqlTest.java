package projectionbench.recorder;

import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static projectionbench.recorder.TestSpark.SESSION;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Gives captured SQL back to Spark. */
class CapturedSqlTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Dataset<Row> input =
      SESSION.sql(
          "SELECT * FROM VALUES (1, 'abc', DATE '2024-05-06', 2, 3, 4, 1.5)"
              + " AS t(id, s, d, `2024_q1`, `null`, `a``b`, price)");

  @Test
  void sparkAcceptsTheCapturedSqlOfEveryRegisteredFunction() throws IOException {
    Dataset<Row> columns = SESSION.sql(FunctionExample.INPUT_QUERY);
    List<String> failures = new ArrayList<>();
    int renderedCount = 0;
    for (FunctionExample example : FunctionExample.listAll()) {
      String first = example.getLiterals().stream().findFirst().orElse("1");
      Dataset<Row> source = FunctionExample.trySelect(columns, first + " AS arg").orElse(columns);
      Optional<Dataset<Row>> frame =
          FunctionExample.trySelect(source, example.replaceLiterals(Map.of(0, "arg")))
              .or(() -> FunctionExample.trySelect(source, example.sql()));
      if (frame.isEmpty() || !isStep(source, frame.get())) {
        continue;
      }
      for (boolean masked : List.of(false, true)) {
        JsonNode step = captureStep(source, frame.get(), masked);
        renderedCount += masked && step.get("replaced").isEmpty() ? 1 : 0;
        String sql = step.path("expr").asText("1");
        try {
          Dataset<Row> captured = source.select(expr(sql));
          if (masked && isEvaluable(frame.get())) {
            captured.queryExecution().optimizedPlan();
          }
        } catch (Exception e) {
          failures.add(example.sql() + " => " + sql + ": " + e.getMessage().lines().findFirst());
        }
      }
    }

    assertThat(failures).isEmpty();
    assertThat(renderedCount).isGreaterThan(400);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s LIKE ANY ('a%', 'x%')",
        "s NOT LIKE ALL ('x%', 'it\\'s')",
        "(s LIKE 'a!%' ESCAPE '!') = (s LIKE 'a%')",
        "extract(year FROM d)",
        "date_part('month', d)",
        "`2024_q1` + `null` + `a``b`",
        "d > '2020-01-01' AND nvl(d, '2020-01-01') < make_date(2030, 12, 25)",
        "d - (d + INTERVAL '14' MONTH)",
        "price * 1.5 + price * 0.25 + CAST(12.75 AS float)",
        "CAST(struct(id, s) AS struct<x: bigint, `y z`: string>).`y z`",
        "try_cast(s AS int)",
        "regexp_extract(s, '(a)(b)(c)', 3)",
        "sha2(s, 256) || date_format(d, 'yyyy-MM') || date_trunc('month', d)",
        "length(aes_encrypt(s, '0123456789abcdef'))",
        "from_utc_timestamp(d, 'Europe/Paris')",
        "try_element_at(map('abc', 10, 'b', 20, 'c', 30), s)",
        "lag(id + 1, 12) OVER (PARTITION BY s ORDER BY d DESC) + 1",
        "sum(id) OVER (ORDER BY id ROWS BETWEEN 300 PRECEDING AND 20 PRECEDING)",
        "percentile_approx(price, 0.95) OVER ()"
      })
  void capturedSqlRunsAndKeepsItsResultIfUnmasked(String expression) throws IOException {
    assertRoundTrips(input.withColumn("result", expr(expression)));
  }

  @Test
  void capturesArrayLiterals() throws IOException {
    assertRoundTrips(input.withColumn("result", lit(new String[] {"it's", null, "b"})));
    assertRoundTrips(input.withColumn("result", lit(new int[0])));
  }

  @ParameterizedTest
  @ValueSource(strings = {"likeany(s)", "a +", "abs(unknown_function(1))"})
  void rejectsSqlThatSparkCannotParseOrResolve(String sql) {
    assertThat(SqlSyntax.isValidExpression(sql)).isFalse();
  }

  private void assertRoundTrips(Dataset<Row> frame) throws IOException {
    JsonNode exact = captureStep(input, frame, false);
    JsonNode masked = captureStep(input, frame, true);

    assertThat(exact.get("replaced")).isEmpty();
    assertThat(masked.get("replaced")).isEmpty();
    assertThat(input.selectExpr(exact.get("expr").asText()).collectAsList())
        .isEqualTo(frame.select("result").collectAsList());
    assertThat(input.selectExpr(masked.get("expr").asText()).collectAsList()).hasSize(1);
    assertThat(StructType.fromDDL(masked.get("schema").asText()).fieldNames())
        .isEqualTo(input.columns());
  }

  /** The optimizer evaluates a projection of local rows, so this runs no job. */
  private static boolean isEvaluable(Dataset<Row> frame) {
    try {
      frame.queryExecution().optimizedPlan();
      return true;
    } catch (Exception e) {
      return false;
    }
  }

  private static boolean isStep(Dataset<Row> source, Dataset<Row> frame) {
    return findOperators(source, frame).stream()
        .allMatch(node -> node instanceof Project || Plans.kind(node).equals("Window"));
  }

  private static List<LogicalPlan> findOperators(Dataset<Row> source, Dataset<Row> frame) {
    List<LogicalPlan> operators = new ArrayList<>();
    LogicalPlan node = frame.queryExecution().analyzed();
    while (!node.equals(source.queryExecution().analyzed()) && !Plans.children(node).isEmpty()) {
      operators.add(node);
      node = Plans.children(node).get(0);
    }
    return operators;
  }

  private static JsonNode captureStep(Dataset<Row> source, Dataset<Row> frame, boolean masked)
      throws IOException {
    Frame first = new Frame(1, List.of());
    first.steps = 1;
    Step step = new Step(first, findOperators(source, frame), source.queryExecution().analyzed());
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.getFactory().createGenerator(text)) {
      step.describe(new NameMasker(masked), masked).writeTo(json);
    }
    return JSON.readTree(text.toString());
  }
}
