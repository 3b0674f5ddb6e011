package projectionbench.workloads.pipeline;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.protocol.PipelineSpec;
import projectionbench.workloads.steps.Formula;
import projectionbench.workloads.steps.Step;

/** Each rewrite is made for the listed columns, and then run on a frame that has more. */
class RewritesTest {
  private static final String LISTED = "SELECT id AS a, 1 AS b, 2 AS z FROM range(3)";

  /** In another order and letter case, and with two columns that a step overwrites. */
  private static final String REAL =
      "SELECT 'x' AS first, 1 AS B, 7 AS `un.listed`, id AS a, 8 AS old, 2 AS z, 9 AS t, 0 AS last"
          + " FROM range(3)";

  private static final String AWKWARD = "q\"\\u0041 é😀 := concat('\"\\\\ $%s {}',\n\ta)";

  /** More new columns than a Scala map keeps in order. */
  private static final List<String> LOOP = List.of("zz", "a", "y.y", "old", "w", "v", "uuu", "c");

  private static final List<PipelineSpec.Step> INDEPENDENT =
      Pipelines.steps(LOOP.stream().map(n -> n + " := b + " + n.length()).toArray(String[]::new));

  private static final List<Sample> SAMPLES =
      List.of(
          new Sample(
              "withColumn select layered withColumns lateralAlias sql checkpoint",
              AWKWARD,
              "c.d := a + b",
              "e := `c.d` * 2",
              "old := a + 5",
              "b => f",
              "-z"),
          new Sample(
              "layered withColumns sql",
              "t := a + 1",
              "a := t * 2",
              "t := b + 2",
              "c := t * a",
              "-t",
              "all := hash(*)",
              "-z",
              "z := explode(array(c, 1))"),
          new Sample(
              "withColumn select layered withColumns lateralAlias sql checkpoint",
              "n := nullif(a, 1)",
              "n.2 := nullif(a, 2)",
              "text := nullif(string(a), '0')",
              "s := named_struct('x', a, 'y', 1)",
              "{fillna: 5000000000, columns: [n]}",
              "{fillna: {n.2: 0.5, text: '$none'}}",
              "{fillna: other}",
              "{column: s, field: y, expr: 'greatest(s.x, n)'}",
              "-last",
              "never => there",
              "{filter: a != 2}",
              "{select: ['*', 's.*']}",
              "{sql: 'SELECT f.*, total FROM frame f, (SELECT sum(y) total FROM frame);'}",
              "share := y / total",
              "{sql: \"SELECT *, '{a}' braces FROM frame\"}",
              "{sort: [a DESC, x NULLS LAST, y]}",
              "last := 3"),
          new Sample(
              "withColumn checkpoint",
              IntStream.range(0, 22).mapToObj(i -> "a := a + " + i).toArray(String[]::new)));

  private record Sample(String methods, List<PipelineSpec.Step> steps) {
    Sample(String methods, String... steps) {
      this(methods, Pipelines.steps(steps));
    }
  }

  @TempDir Path folder;

  private final Map<String, Dataset<Row>> chains = new LinkedHashMap<>();

  private static String source(String language, String method, List<PipelineSpec.Step> steps) {
    Dataset<Row> listed = Sessions.get().sql(LISTED);
    return Pipelines.rewrites(method, listed, new ResolvedSteps(listed, steps).steps())
        .get(language);
  }

  private Map<String, String> sources(String language) {
    Map<String, String> sources = new LinkedHashMap<>();
    for (Sample sample : SAMPLES) {
      Dataset<Row> chain = Pipelines.chain(Sessions.get().sql(REAL), sample.steps);
      for (String method : sample.methods.split(" ", -1)) {
        String name = method + SAMPLES.indexOf(sample);
        sources.put(name, source(language, method, sample.steps));
        chains.put(name, chain);
      }
    }
    sources.put("libraryChange", libraryChange(language));
    chains.put(
        "libraryChange",
        Pipelines.chain(Sessions.get().sql(REAL), Pipelines.steps("n := a", "a := n + 1")));
    sources.put("loopChange", loopChange(language));
    chains.put("loopChange", Pipelines.chain(Sessions.get().sql(REAL), INDEPENDENT));
    return sources;
  }

  /** The printed change, with the user's calls filled in. */
  private static String libraryChange(String language) {
    String change =
        source(language + ".change", "layered", INDEPENDENT)
            .replaceFirst("\\.\\.\\.", "\"n\", expr(\"a\")")
            .replaceFirst("\\.\\.\\.", "\"a\", expr(\"n + 1\")");
    return usersFunction(
        language, language.equals("python") ? "import projectionbench" : "", change);
  }

  /** The printed change, after the user's loop has collected its columns. */
  private static String loopChange(String language) {
    String loop =
        switch (language) {
          case "java" ->
              "Map<String, Column> columns = new LinkedHashMap<>(); for (String n : new String[] {%s})"
                  + " columns.put(n, expr(\"b + \" + n.length()));";
          case "scala" -> "val columns = Seq(%s).map(n => n -> expr(\"b + \" + n.length))";
          default -> "columns = [(n, expr('b + ' + str(len(n)))) for n in [%s]]";
        };
    return usersFunction(
        language,
        loop.formatted("\"" + String.join("\", \"", LOOP) + "\""),
        source(language + ".change", "withColumns", INDEPENDENT));
  }

  private static String usersFunction(String language, String... statements) {
    Syntax syntax = new Syntax(language);
    String body =
        Stream.of(statements).map(each -> syntax.fill("statement", each)).collect(joining("\n"));
    return (language.equals("java") ? "import java.util.stream.Stream;\n" : "")
        + syntax.fill("imports")
        + "\n"
        + syntax.fill("function", "rewrite", syntax.fill("frame"), "df", body);
  }

  private void assertChainsAnswers(Map<String, UnaryOperator<Dataset<Row>>> rewrites) {
    assertThat(chains)
        .allSatisfy((name, chain) ->
            Answer.of(chain).require(rewrites.get(name).apply(Sessions.get().sql(REAL))));
  }

  @Test
  void theJavaGivesTheChainsAnswer() throws Exception {
    assertChainsAnswers(Pasted.java(sources("java"), folder));
  }

  @Test
  void theJavaBuildsThePlanThatWasTimed() throws Exception {
    Dataset<Row> listed = Sessions.get().sql(LISTED);
    var rewrites = Pasted.java(sources("java"), folder);
    for (Sample sample : SAMPLES) {
      List<Step> steps = new ResolvedSteps(listed, sample.steps).steps();
      for (String method : sample.methods.split(" ", -1)) {
        assertThat(plan(rewrites.get(method + SAMPLES.indexOf(sample)).apply(listed)))
            .as(method)
            .isEqualTo(plan(Pipelines.STRATEGIES.get(method).apply(listed, steps)));
      }
    }
  }

  private static String plan(Dataset<Row> frame) {
    return frame.queryExecution().analyzed().toString().replaceAll("#\\d+", "");
  }

  @Test
  @Tag("slow")
  void theScalaGivesTheChainsAnswer() throws Exception {
    Map<String, String> sources = sources("scala");
    sources.put("manySteps", Pipelines.rewrites("sql", oneRow(), manySteps()).get("scala"));
    assertChainsAnswers(Pasted.scala(sources, folder));
  }

  @Test
  @Tag("slow")
  void thePythonGivesTheChainsAnswer() throws Exception {
    Map<String, String> rows = Pasted.python(sources("python"), REAL, folder);
    assertThat(chains)
        .allSatisfy((name, chain) -> assertThat(rows.get(name)).isEqualTo(Pasted.json(chain)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sql          | b => last                                     | last
          lateralAlias | old := a + 1; c := old * 2                    | old
          sql          | last => c                                     | last
          sql          | t := a; c := t + 1; t := b; d := t + 1; -t    | t_3
          """)
  void anUnlistedColumnThatWouldChangeTheMeaningIsAnError(String method, String steps, String name)
      throws Exception {
    String source = source("java", method, Pipelines.steps(steps.split("; ", -1)));
    UnaryOperator<Dataset<Row>> rewrite = Pasted.java(Map.of(method, source), folder).get(method);
    assertThatThrownBy(() -> rewrite.apply(Sessions.get().sql(LISTED).withColumn(name, lit(0))))
        .hasMessageContaining("needs the name " + name + ",");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          c := a + 1; a := a * 2; d := sum(b) OVER () | true
          a := a * 2; c := a + 1                      | false
          c := a; c := b                              | false
          c := a; -z                                  | false
          c := a; {filter: a > 0}; d := a             | false
          c := a; d := hash(*)                        | false
          c := rand(); d := explode(array(1, 2))      | false
          """)
  void oneWithColumnsIsOfferedOnlyForIndependentSteps(String steps, boolean offered) {
    String change = source("python.change", "withColumns", Pipelines.steps(steps.split("; ", -1)));
    assertThat(change != null).isEqualTo(offered);
  }

  @Test
  void thousandsOfStepsAndLongTextsStayWithinTheJvmsLimits() throws Exception {
    Map<String, String> sources = new LinkedHashMap<>();
    for (String method : List.of("withColumn", "layered", "withColumns", "sql")) {
      sources.put(method, Pipelines.rewrites(method, oneRow(), manySteps()).get("java"));
    }
    assertThat(Pasted.java(sources, folder).get("sql").apply(oneRow()).columns()).hasSize(6002);
  }

  private static Dataset<Row> oneRow() {
    return Sessions.get().range(1).toDF();
  }

  private static List<Step> manySteps() {
    List<Step> steps = new ArrayList<>();
    steps.add(Step.set("long", Formula.of("'" + "é".repeat(40_000) + "'", in -> lit(0))));
    IntStream.range(0, 6000)
        .forEach(i -> steps.add(Step.set("c" + i, Formula.of("? + " + i, in -> in[0], "id"))));
    return steps;
  }
}
