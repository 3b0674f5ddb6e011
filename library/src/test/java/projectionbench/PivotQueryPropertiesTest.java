package projectionbench;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Seeded random pivots of over 100 values whose inputs, arguments and results can throw. Each is
 * followed by one kind of query, whose rows or exception class must equal those of Spark's pivot.
 */
class PivotQueryPropertiesTest {
  private static final int CASE_COUNT = Integer.getInteger("pivot.cases", 3);
  private static final int VALUE_COUNT = 101;

  /** Of the keys 0 to 103, only the rows with key 7 have d = 0, text in t, and a large value. */
  private static final String INPUT =
      """
      SELECT *, n / d AS ratio FROM (
        SELECT int(id % 3) AS g, int(id % 104) AS k, int(id % 11) AS n, string(id) AS s,
          if(id % 104 = 7, 0, 1) AS d, if(id % 104 = 7, 'n/a', string(id)) AS t,
          if(id % 104 = 7, 9223372036854775807L, id) AS large
        FROM range(0, 700, 1, 2) WHERE id % 312 != 5)
      """;

  private static final List<String> SAFE_NUMERIC = List.of("sum(n)", "count(s)", "avg(n)");
  private static final List<String> SAFE_OTHER =
      List.of("max(s)", "min(concat(t, n))", "sort_array(collect_set(n))");

  /** These fail in an input column or around the function, which the library leaves to Spark. */
  private static final List<String> FAILING_OUTSIDE_FUNCTION =
      List.of(
          "max(ratio)",
          "string(min(ratio))",
          "max(n) / max(d)",
          "int(max(t))",
          "string(10 / count(n))",
          "if(min(d) = 0, raise_error('zero'), max(s))");

  private static final List<String> FAILING_INSIDE_FUNCTION =
      List.of(
          "sum(n / d)",
          "sum(large)",
          "max(int(t))",
          "max(string(large + 1))",
          "max(if(d = 0, raise_error('zero'), s))");

  enum QueryKind {
    SELECT,
    FILTER,
    AGGREGATE_FILTER,
    JOIN,
    SORT,
    CACHE
  }

  @AfterEach
  void clearCache() {
    TestSpark.SESSION.catalog().clearCache();
  }

  @ParameterizedTest
  @CsvSource({
    "SELECT, true", "SELECT, false", "FILTER, true", "FILTER, false",
    "AGGREGATE_FILTER, true", "AGGREGATE_FILTER, false", "JOIN, true", "JOIN, false",
    "SORT, true", "SORT, false", "CACHE, true", "CACHE, false"
  })
  void queriesHaveTheOutcomeOfSparksPivot(QueryKind kind, boolean isAnsi) {
    Random random = new Random((kind.name() + isAnsi).hashCode());
    int rewrittenCount = 0;
    for (int i = 0; i < CASE_COUNT; i++) {
      PivotCase pivot = generatePivot(random, isAnsi, i);
      int variant = random.nextInt(3);
      // The key 7 fails. The key 5 has an empty cell, and the key 1 has neither problem.
      String column = "v" + pick(random, List.of(1, 1, 5, 7)) + "_a" + random.nextInt(2);
      try {
        pivot.assertSameOutcome(createQuery(kind, variant, col(column)));
      } catch (Throwable failure) {
        throw new AssertionError(
            "case %d: %s, variant %d, %s".formatted(i, pivot.aggregates(), variant, column),
            failure);
      }
      rewrittenCount += PivotCase.isRewritten(pivot.pivotWithLibrary()) ? 1 : 0;
    }
    assertThat(rewrittenCount).as("pivots that the library rewrote").isPositive();
  }

  private static PivotCase generatePivot(Random random, boolean isAnsi, int caseIndex) {
    Dataset<Row> input =
        TestSpark.with(
                Map.of(
                    "spark.sql.ansi.enabled", String.valueOf(isAnsi),
                    "spark.sql.adaptive.enabled", String.valueOf(random.nextInt(4) == 0),
                    "spark.sql.shuffle.partitions", "1"))
            .sql(INPUT);
    // The optimizer may remove these operators, with the failing column that they read.
    int operator = caseIndex == 0 ? -1 : random.nextInt(8);
    input = operator == 0 ? input.orderBy("ratio") : operator == 1 ? input.distinct() : input;
    List<String> functions = new ArrayList<>();
    functions.add(pick(random, caseIndex % 4 == 2 ? SAFE_NUMERIC : SAFE_OTHER));
    functions.add(
        pick(random, caseIndex % 3 == 0 ? FAILING_OUTSIDE_FUNCTION : FAILING_INSIDE_FUNCTION));
    Collections.shuffle(functions, random);
    List<Column> values =
        IntStream.range(0, VALUE_COUNT).mapToObj(i -> expr(i + " AS v" + i)).toList();
    return new PivotCase(
        input,
        List.of("g"),
        values,
        List.of(functions.get(0) + " AS a0", functions.get(1) + " AS a1"));
  }

  private static UnaryOperator<Dataset<Row>> createQuery(QueryKind kind, int variant, Column cell) {
    List<UnaryOperator<Dataset<Row>>> variants =
        switch (kind) {
          case SELECT ->
              List.of(
                  pivot -> pivot.select(cell),
                  pivot -> pivot.groupBy().count(),
                  pivot -> pivot.select(col("g"), cell, col("v2_a0"), col("v2_a1")));
          case FILTER ->
              List.of(
                  pivot -> pivot.filter("g = 1").select(cell),
                  pivot -> pivot.filter(cell.isNotNull()).select("g"),
                  pivot -> pivot.filter("g > 5"));
          case AGGREGATE_FILTER ->
              List.of(
                  pivot -> pivot.filter("sum(n) > 1155").select(col("g"), cell),
                  pivot -> pivot.filter("count(*) > 232").select(col("g"), cell),
                  pivot -> pivot.filter("count(DISTINCT s) > count(DISTINCT n)").select(cell));
          case JOIN ->
              List.of(
                  pivot -> pivot.select(col("g"), cell).join(pivot.select("g", "v3_a1"), "g"),
                  pivot -> pivot.join(pivot.sparkSession().range(2).toDF("g"), "g").select(cell),
                  pivot -> pivot.select("g").except(pivot.filter(cell.isNull()).select("g")));
          case SORT ->
              List.of(
                  pivot -> pivot.orderBy(cell.desc(), col("g")).select("g").limit(1),
                  pivot -> pivot.orderBy(expr("max(s)"), col("g")).limit(2).select(cell),
                  pivot -> pivot.orderBy("g").limit(1));
          case CACHE ->
              List.of(
                  pivot -> pivot.cache().select(cell),
                  pivot -> pivot.select(col("g"), cell).cache().filter("g > 0"),
                  pivot -> pivot.select(col("g"), cell).localCheckpoint());
        };
    return variants.get(variant);
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
