package projectionbench;

import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Date;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded random pivots on every kind of key, each compared with Spark's own call. */
class PivotPropertiesTest {
  private static final int CASES_PER_KEY = Integer.getInteger("pivot.cases", 4);

  private static final List<String> NUMERIC =
      List.of(
          "sum(n)",
          "count(s) AS texts",
          "count(1)",
          "avg(n)",
          "count(DISTINCT n)",
          "sum(cast(n AS decimal(30, 2)))",
          "coalesce(max(n), -1) + count(n)",
          "bool_or(n > 0)",
          "first(n * 0)");

  private static final List<String> OTHER =
      List.of(
          "max(s)",
          "min(s) AS `a.b`",
          // Sorting may reorder rows, so these show only whether nulls are skipped.
          "first(substring(s, 1, 0))",
          "last(substring(s, 1, 0))",
          "max(bytes)",
          "max(day)",
          "max(struct(n, s))",
          "first(entries)",
          "sort_array(collect_list(n))",
          "concat_ws('|', sort_array(collect_set(s)))",
          "coalesce(max(s), 'none')");

  /** The keys that rows have, as SQL, and the values that a caller might list. */
  record Key(String type, List<String> inRows, List<?> values) {
    @Override
    public String toString() {
      return type;
    }
  }

  private static Key createKey(String type, String inRows, Object... values) {
    return new Key(type, List.of(inRows.split(";")), Arrays.asList(values));
  }

  static Stream<Key> keys() {
    List<Key> keys =
        new ArrayList<>(
            List.of(
                createKey("int", "1;2;3;null", 1, 2, "3", 2L, 9, null, expr("1 + 2").as("three")),
                createKey("bigint", "1;2;5000000000;null", 1, 2, 5000000000L, 7, null),
                createKey("boolean", "true;false;null", true, false, null),
                createKey(
                    "string", "'a';'A';'';'null';'a.`b';null", "a", "A", "", "null", "a.`b", null),
                createKey("double", "'NaN';'-0.0';0;1.5;null", Double.NaN, 0.0, -0.0, 1.5, 1, null),
                createKey("float", "'NaN';0.1;2;null", Float.NaN, 0.1, 0.1f, 2, null),
                createKey(
                    "decimal(22, 2)",
                    "1;1.5;1e19;null",
                    1,
                    new BigDecimal("1.500"),
                    new BigDecimal("10000000000000000000"),
                    null),
                createKey("binary", "x'00';x'ff';x'';null", new byte[1], new byte[] {-1}, "", null),
                createKey(
                    "date",
                    "'2024-02-29';'1582-10-10';'0001-01-01';null",
                    Date.valueOf("2024-02-29"),
                    "1582-10-10",
                    "0001-01-01",
                    null),
                createKey(
                    "timestamp",
                    "'2024-01-01 00:00:00.000001';'2024-01-01';null",
                    "2024-01-01 00:00:00.000001",
                    Date.valueOf("2024-01-01"),
                    "2025-01-01",
                    null),
                createKey(
                    "struct<a: bigint, b: string>",
                    "(1, 'x');(1, null);(2, 'x')",
                    expr("(1, 'x')"),
                    expr("(1, cast(null AS string))"),
                    expr("(2, 'x')").as("second"),
                    expr("(3, 'y')")),
                createKey(
                    "array<int>",
                    "array(1);array(1, 2);array()",
                    new int[] {1},
                    new int[] {1, 2},
                    new int[0])));
    if (TestSpark.isAtLeast(4, 0)) {
      keys.add(
          createKey("string collate utf8_lcase", "'a';'A';'b';null", "a", "A", "B", "c", null));
      keys.add(createKey("string collate unicode_ci_ai", "'e';'É';'b';null", "é", "B", "c", null));
    }
    return keys.stream();
  }

  @ParameterizedTest
  @MethodSource("keys")
  void equalsSparksOwnCall(Key key) {
    Random random = new Random(key.type.hashCode());
    for (int i = 0; i < CASES_PER_KEY; i++) {
      List<String> aggregates = new ArrayList<>(pickSeveral(random, NUMERIC, i % 2, 2));
      if (i == 0) {
        aggregates.removeIf(aggregate -> aggregate.contains("DISTINCT"));
        aggregates.add("max(s) AS greatest");
      }
      if (i % 2 == 0) {
        aggregates.addAll(pickSeveral(random, OTHER, 1, 2));
      }
      // Which of a collation's equal keys Spark discovers is not defined.
      boolean discover = i > 0 && random.nextInt(5) == 0 && !key.type.contains("collate");
      // The first case lists every value but null, and must not be left to Spark.
      List<?> values =
          i == 0
              ? key.values.stream().filter(Objects::nonNull).toList()
              : pickSeveral(random, key.values, 1, 5);
      PivotCase pivot =
          new PivotCase(
              generateFrame(random, key),
              pick(random, List.of(List.of("g"), List.of("h", "g"), List.of("p.x"), List.of())),
              discover ? null : values,
              aggregates);
      try {
        assertThat(pivot.assertSameOutcome() || i > 0).as("is rewritten").isTrue();
      } catch (AssertionError e) {
        throw new AssertionError("case " + i + ": " + pivot, e);
      }
    }
  }

  private static Dataset<Row> generateFrame(Random random, Key key) {
    String rows =
        IntStream.range(0, 25)
            .mapToObj(i ->
                "(%s, %s, cast(%s AS %s), %s, %s)"
                    .formatted(
                        pick(random, List.of("1", "2", "3", "null")),
                        pick(random, List.of("'x'", "'y'")),
                        pick(random, key.inRows),
                        key.type,
                        pick(random, List.of("-4", "0", "7", "9", "null")),
                        pick(random, List.of("'p'", "'q'", "''", "'é'", "null"))))
            .collect(Collectors.joining(", "));
    return TestSpark.with(
            Map.of(
                "spark.sql.ansi.enabled", String.valueOf(random.nextBoolean()),
                "spark.sql.caseSensitive", String.valueOf(random.nextBoolean()),
                "spark.sql.retainGroupColumns", String.valueOf(random.nextInt(4) > 0),
                "spark.sql.codegen.wholeStage", String.valueOf(random.nextInt(4) == 0),
                "spark.sql.codegen.factoryMode",
                    pick(random, List.of("CODEGEN_ONLY", "NO_CODEGEN")),
                "spark.sql.shuffle.partitions", "1"))
        .sql(
            """
            SELECT *, named_struct('x', g) AS p, cast(s AS binary) AS bytes, map(1, 2) AS entries,
              date_add(date'1582-10-01', n) AS day
            FROM VALUES %s AS t(g, h, k, n, s)
            """
                .formatted(rows));
  }

  /** Picks with replacement, so that there are duplicates. */
  private static <T> List<T> pickSeveral(
      Random random, List<T> choices, int minCount, int maxCount) {
    return IntStream.range(0, random.nextInt(minCount, maxCount + 1))
        .mapToObj(i -> pick(random, choices))
        .toList();
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
