package projectionbench.workloads.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.statistics.Statistics;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import projectionbench.workloads.jobs.StepWorkload.Strategy;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.protocol.Event;
import projectionbench.workloads.protocol.PipelineSpec;
import projectionbench.workloads.steps.Guard;
import projectionbench.workloads.steps.Names;
import projectionbench.workloads.steps.Step;
import projectionbench.workloads.strategies.Strategies;

/** Every strategy either gives what the real chain gives, or says that it cannot. */
class RandomPipelinesTest {
  private static final String CASE_SENSITIVE = "spark.sql.caseSensitive";
  private static final List<String> NAMES =
      List.of("a", "A", "b", "x", "a.b", "c d", "t`k", "a_1", "n", "N");
  private static final List<String> FIXED = List.of("id", "list", "s");
  private static final StructType INPUT =
      StructType.fromDDL(
          "id long not null, list array<int>, s struct<a: int>, a long, x long, `a.b` int");

  /** The same columns in another order, among others. A step may overwrite {@code n}. */
  private static final StructType WIDER =
      StructType.fromDDL(
          "extra int, x long, n int, id long not null, list array<int>, s struct<a: int>,"
              + " `a.b` int, a long, `la.st` int");

  private static final Map<String, Strategy> STRATEGIES =
      new TreeMap<>(
          Map.of(
              "layered", Strategies::layered,
              "with-columns", Strategies::withColumns,
              "sql", Strategies::sql,
              "select", Strategies::select,
              "lateral-alias", Strategies::lateralAlias));

  /** Steps split by a bar. @ is a name to write, and #1 and #2 are columns to read. */
  private static final List<String> SHAPES =
      List.of(
          "@ := (#1 * 3 + #2) % 101",
          "@ := #1",
          "@ := 7",
          "@ := length(string(#1 * 1.5 / 7))",
          "@ := if(#1 BETWEEN 20 AND #2,\n length('a `x` é😀') + #2, s.a) -- a comment",
          "@ := aggregate(list, 0L, (a, x) -> (a + x + #1) % 101)",
          "@ := transform(list, e -> e + #2)[int(abs(#1) % 3)]",
          "@ := hash(to_json(struct(#1, #2 AS other, s.a))) % 101",
          "@ := hash(to_json(struct(#1, 1))) % 101",
          "pair := array(#1) | @ := hash(to_json(arrays_zip(pair, list))) % 101 | -pair",
          "@ := hash(*) % 101",
          "@ := sum(#1) OVER (PARTITION BY #2 % 3) % 101",
          "@ := rank() OVER (ORDER BY #1) + count(*) OVER ()",
          "@ := explode(array(#1, #2))",
          "@ := explode(filter(list, e -> e > #1))",
          "r := rand() | copy := r | @ := int(r = copy) + #1 | -r | -copy",
          "r := rand() | g := explode(array(1, 2)) | @ := int(min(r) OVER (PARTITION BY id) < 2) | -r | -g",
          "$ => @",
          "$ => @",
          "-$",
          "-@",
          "never => @",
          "{filter: '#1 % 5 != 1'}",
          "{sort: ['#1 DESC', id]}",
          "{select: ['*', 'hash(#2) % 7 AS picked']}",
          "{select: [id, list, s, '#1', 's.*']}",
          "{fillna: 5, columns: ['$']}",
          "{column: s, field: a, expr: 'int(#1 % 50)'}",
          "{sql: 'SELECT f.*, n_ AS peers FROM frame f JOIN (SELECT id % 3 AS k_, count(#1) AS n_"
              + " FROM frame GROUP BY 1) t ON id % 3 = k_'}");

  record Choice(String shape, String target, int first, int second, boolean shout) {}

  @Provide
  Arbitrary<List<Choice>> choices() {
    Arbitrary<Integer> column = Arbitraries.integers().between(0, 11);
    return Combinators.combine(
            Arbitraries.of(SHAPES),
            Arbitraries.of(NAMES),
            column,
            column,
            Arbitraries.of(false, true))
        .as(Choice::new)
        .list()
        .ofMinSize(1)
        .ofMaxSize(10);
  }

  @Property(tries = 60, seed = "20270101")
  void strategiesKeepTheChainsMeaning(
      @ForAll("choices") List<Choice> choices, @ForAll boolean caseSensitive) throws IOException {
    Sessions.get().conf().set(CASE_SENSITIVE, caseSensitive);
    Dataset<Row> input = input(INPUT);
    List<PipelineSpec.Step> written = written(choices, input, caseSensitive);
    Dataset<Row> chain = Pipelines.chain(input, written);
    Answer right = Answer.of(chain);
    ResolvedSteps resolved = new ResolvedSteps(input, written);
    Answer reference = PipelineAnswer.of(input, resolved);
    reference.require(chain);

    for (var strategy : STRATEGIES.entrySet()) {
      boolean expressed = true;
      try {
        right.require(strategy.getValue().apply(input, resolved.steps()));
      } catch (Refusal refusal) {
        assertThat(refusal.why()).as(refusal.getMessage()).isEqualTo(Event.Cause.UNSUPPORTED);
        assertThat(documentedRefusals(strategy.getKey()))
            .as("%s refuses: %s", strategy.getKey(), refusal.getMessage())
            .anyMatch(refusal.getMessage()::contains);
        expressed = false;
      }
      // A strategy that refused nearly everything would pass the rest of this test.
      Statistics.label(strategy.getKey())
          .collect(expressed)
          .coverage(tries -> tries.check(true).percentage(share -> share >= 15));
    }
  }

  @Property(tries = 30, seed = "20270102")
  void rewritesKeepUnlistedColumnsWhereTheChainDoes(
      @ForAll("choices") List<Choice> choices,
      @ForAll boolean caseSensitive,
      @ForAll("unrolledMethods") String method)
      throws Exception {
    Sessions.get().conf().set(CASE_SENSITIVE, caseSensitive);
    Dataset<Row> listed = input(INPUT);
    List<PipelineSpec.Step> written = written(choices, listed, caseSensitive);
    List<Step> steps = new ResolvedSteps(listed, written).steps();
    Assume.that(steps.stream().noneMatch(step -> step.guard == Guard.PLAN_DEPENDENT));
    Dataset<Row> chain = input(WIDER);
    for (PipelineSpec.Step step : written) {
      chain = Pipelines.chain(chain, List.of(step));
      Assume.that(Names.of(chain).areDistinct(List.of(chain.columns())));
    }
    Assume.that(written.stream().noneMatch(step -> "n".equalsIgnoreCase(step.to)));
    Path folder = Files.createTempDirectory("pasted");
    try {
      String source = Pipelines.rewrites(method, listed, steps).get("java");
      Answer right = Answer.of(chain);
      right.require(Pasted.java(Map.of(method, source), folder).get(method).apply(input(WIDER)));
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  @Provide
  Arbitrary<String> unrolledMethods() {
    return Arbitraries.of("withColumns", "sql");
  }

  @AfterTry
  void restoreCase() {
    Sessions.get().conf().unset(CASE_SENSITIVE);
  }

  private static Dataset<Row> input(StructType schema) {
    return Inputs.generated(schema.sql(), schema, 12, row -> RandomRows.row(schema, row));
  }

  /** The messages in the manual's table whose first cell names the strategy. */
  private static List<String> documentedRefusals(String strategy) throws IOException {
    return Files.readAllLines(Path.of(System.getProperty("project.root"), "docs", "pipelines.md"))
        .stream()
        .map(line -> line.split(" \\| ", -1))
        .filter(cells -> cells.length == 3 && cells[0].contains("`" + strategy + "`"))
        .map(cells -> cells[1])
        .toList();
  }

  private static List<PipelineSpec.Step> written(
      List<Choice> choices, Dataset<Row> frame, boolean caseSensitive) {
    List<PipelineSpec.Step> written = new ArrayList<>();
    for (Choice choice : choices) {
      List<PipelineSpec.Step> more = steps(choice, frame, caseSensitive);
      frame = Pipelines.chain(frame, more);
      written.addAll(more);
    }
    return written;
  }

  private static List<PipelineSpec.Step> steps(
      Choice choice, Dataset<Row> frame, boolean caseSensitive) {
    List<String> columns = List.of(frame.columns());
    Names names = Names.of(frame);
    List<String> readable =
        columns.stream()
            .filter(name -> !FIXED.contains(name))
            .filter(name -> columns.stream().filter(other -> names.same(name, other)).count() == 1)
            .map(name -> choice.shout && !caseSensitive ? name.toUpperCase(Locale.ROOT) : name)
            .toList();
    if (readable.isEmpty()) {
      return List.of();
    }
    String first = readable.get(choice.first % readable.size());
    String second = readable.get(choice.second % readable.size());
    return Pipelines.steps(
        choice
            .shape
            .replace("@", choice.target)
            .replace("$", first)
            .replace("#1", Names.isPlain(first) ? first : Names.quoted(first))
            .replace("#2", Names.quoted(second))
            .split(" \\| ", -1));
  }
}
