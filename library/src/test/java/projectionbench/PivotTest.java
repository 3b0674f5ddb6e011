package projectionbench;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static projectionbench.PivotCase.isRewritten;

import com.sun.management.ThreadMXBean;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.WriterAppender;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.MetadataBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PivotTest {
  private static final List<String> BY_G = List.of("g");
  private static final SparkSession ANSI =
      TestSpark.with(Map.of("spark.sql.ansi.enabled", "true", "spark.sql.shuffle.partitions", "1"));
  private static final Dataset<Row> SALES =
      ANSI.sql(
          """
          SELECT * FROM VALUES
            (1, 1L, null, null), (1, 1L, 4, '7'), (1, 1L, 6, '8'), (1, 1L, null, null),
            (1, 2L, 5, '9'), (2, 2L, 3, '1'), (3, 9L, 2, 'no number')
          AS t(g, k, n, s)
          """);

  private static PivotCase pivotSales(List<?> values, String... aggregates) {
    return new PivotCase(SALES, BY_G, values, List.of(aggregates));
  }

  private static List<Integer> createValues(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  @Test
  void castsValuesToTheKeysTypeAndRepeatsDuplicates() {
    PivotCase pivot = pivotSales(List.of(1, 1, 2), "max(s)");
    assertThat(pivot.assertSameResult()).isTrue();
    assertThat(pivot.pivotWithLibrary().columns()).containsExactly("g", "1", "1", "2");
    assertThat(pivot.pivotWithLibrary().collectAsList())
        .containsExactlyInAnyOrder(
            RowFactory.create(1, "8", "8", "9"),
            RowFactory.create(2, null, null, "1"),
            RowFactory.create(3, null, null, null));
  }

  @Test
  void anEmptyCountIsNullAmongNumbersAndZeroBesideAString() {
    PivotCase numbers = pivotSales(List.of(1), "count(n)");
    PivotCase mixed = pivotSales(List.of(1), "count(n)", "max(s)");
    assertThat(numbers.assertSameResult()).isFalse();
    assertThat(mixed.assertSameResult()).isTrue();
    assertThat(numbers.pivotWithLibrary().where("g = 2").first().get(1)).isNull();
    assertThat(mixed.pivotWithLibrary().where("g = 2").first().get(1)).isEqualTo(0L);
  }

  @Test
  void rewrittenFunctionsMixWithSparksOwn() {
    String functions =
        """
        count(n); count_if(n > 4); approx_count_distinct(n); collect_list(n); avg(n); sum(n)
        sort_array(collect_set(n)); percentile_approx(n, 0.5); bool_and(n > 4); bool_or(n > 4)
        first(s); last(s); max(s); min(s); max_by(s, n); min_by(s, n); stddev_pop(n)
        stddev_samp(n); var_pop(n); var_samp(n); max(s) FILTER (WHERE n < 6)
        """;
    assertThat(pivotSales(List.of(1, 2, 3), functions.split("[;\n]")).assertSameResult()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sum(n)                    | every aggregate gives a number
          string(sum(k))            | no faster form of Sum
          max(date'2024-02-29')     | no faster form of Max
          string(count(DISTINCT n)) | DISTINCT
          max(string(int(s)))       | argument might fail
          """)
  void fallsBackAndLogsTheReasonOnce(String aggregate, String reason) {
    PivotCase pivot = pivotSales(List.of(1, 2), aggregate);
    List<String> warnings =
        captureWarnings(() -> {
          assertThat(pivot.assertSameResult()).isFalse();
          pivot.pivotWithLibrary();
        });
    assertThat(warnings).singleElement().asString().contains("Projections.pivot", reason);
  }

  @Test
  void logsNothingForFewValuesOrAnInvalidCall() {
    Runnable calls =
        () -> {
          Projections.pivot(SALES, BY_G, "k", createValues(99), max("s"));
          Projections.pivot(SALES, BY_G, "k", null, max("s"));
          assertThatThrownBy(pivotSales(List.of(1), "max(absent)")::pivotWithLibrary)
              .isInstanceOf(AnalysisException.class);
        };
    assertThat(captureWarnings(calls)).isEmpty();
  }

  private static List<String> captureWarnings(Runnable action) {
    FallbackLog.reset();
    StringWriter output = new StringWriter();
    Appender appender = WriterAppender.newBuilder().setName("capture").setTarget(output).build();
    appender.start();
    Logger logger = (Logger) LogManager.getLogger(FallbackLog.class);
    logger.addAppender(appender);
    logger.setAdditive(false);
    logger.setLevel(Level.WARN);
    try {
      action.run();
    } finally {
      logger.removeAppender(appender);
    }
    return output.toString().lines().toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"concat(max(s), rand(1) < 2)", "if(count(n) = 0, raise_error('empty'), max(s))"})
  void keepsTheExpressionAroundAFunction(String aggregate) {
    PivotCase dense = new PivotCase(SALES.where("g = 1"), BY_G, List.of(1, 2), List.of(aggregate));
    assertThat(dense.assertSameResult()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sum(n)", "max(s)"})
  void anAggregateOrACellThatIsNotReadDoesNotFail(String aggregate) {
    // Only the rows with k = 2 and n = 5 divide by zero.
    for (String failing : List.of("sum(1 / (n - 5))", "sum(ratio)")) {
      Dataset<Row> frame = SALES.selectExpr("*", "1 / (n - 5) AS ratio").repartition(1);
      List<String> aggregates = List.of(aggregate + " AS safe", failing + " AS failing");
      PivotCase pivot = new PivotCase(frame, BY_G, List.of(1, 2), aggregates);
      pivot.assertSameOutcome(wide -> wide.select("1_failing"));
      pivot.assertSameOutcome(wide -> wide.select("2_safe"));
    }
  }

  @Test
  void aJoinSkipsTheRowsThatItSkipsInSparksGeneratedCode() {
    // The count is 0 for the groups 2 and 3, which the join removes.
    PivotCase pivot = pivotSales(List.of(1, 2), "max(s) AS text", "count(n) AS rows");
    Dataset<Row> selectedGroups = functions.broadcast(ANSI.range(2).toDF("g"));
    Object outcome =
        pivot.assertSameOutcome(
            wide -> wide.selectExpr("g", "10 / `1_rows` AS ratio").join(selectedGroups, "g"));
    assertThat(outcome).isInstanceOf(PivotCase.Result.class);
  }

  @Test
  void aLaterFilterAggregatesTheInputRows() {
    Dataset<Row> wide = pivotSales(List.of(1, 2), "max(s)").pivotWithLibrary();
    assertThat(isRewritten(wide)).isTrue();
    assertThat(wide.filter(sum("n").gt(12)).collectAsList())
        .containsExactly(RowFactory.create(1, "8", "9"));
    assertThat(wide.filter("count(*) = 5").count()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"first(s)", "last(s)", "max_by(s, 1)", "collect_list(s)"})
  void followsSparksRowOrderWhenTheAggregationSpills(String aggregate) {
    // ObjectHashAggregateExec sorts its input after 128 groups.
    Dataset<Row> frame =
        ANSI.range(0, 3000, 1, 2).selectExpr("id % 200 AS g", "id % 3 AS k", "string(id) AS s");
    PivotCase pivot = new PivotCase(frame, BY_G, List.of(0, 1, 2), List.of(aggregate));
    assertThat(isRewritten(pivot.pivotWithLibrary())).isTrue();
    assertThat(pivot.pivotWithLibrary().collectAsList())
        .isEqualTo(pivot.pivotWithSpark().collectAsList());
  }

  @Test
  void fallsBackWhereSparkMayRemoveAnOperatorThatFails() {
    Dataset<Row> frame = ANSI.range(4).selectExpr("1 g", "id k", "'a' s", "1 / id AS ratio");
    for (Dataset<Row> input : List.of(frame.orderBy("ratio"), frame.distinct())) {
      PivotCase pivot = new PivotCase(input, BY_G, List.of(1, 2), List.of("max(s)"));
      pivot.assertSameOutcome();
      assertThat(isRewritten(pivot.pivotWithLibrary())).isFalse();
    }
    assertThat(new PivotCase(SALES.orderBy("n"), BY_G, List.of(1), List.of("first(s)")))
        .matches(PivotCase::assertSameResult);
    assertThat(new PivotCase(SALES.distinct(), BY_G, List.of(1), List.of("max(s)")))
        .matches(PivotCase::assertSameResult);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "if(true, 1, id)", "coalesce(1, id)"})
  void fallsBackWhereSparkProvesThatACellIsEmpty(String key) {
    Dataset<Row> frame =
        ANSI.range(4).selectExpr("id % 2 g", key + " k", "string(1 / id) s", "string(id) safe");
    PivotCase failing = new PivotCase(frame, BY_G, List.of(1, 200), List.of("max(s)"));
    assertThat(failing.assertSameOutcome(pivot -> pivot.select("200")))
        .isInstanceOf(PivotCase.Result.class);
    assertThat(isRewritten(failing.pivotWithLibrary())).isFalse();
    assertThat(new PivotCase(frame, BY_G, List.of(1, 200), List.of("max(safe)")))
        .matches(PivotCase::assertSameResult);
  }

  @Test
  void groupsMayBeNamesOrColumns() {
    Column parity = col("g").mod(2);
    List<Object> values = List.copyOf(createValues(100));
    for (Column aggregate : List.of(max("s"), functions.collect_list("n"))) {
      Dataset<Row> actual =
          Projections.pivot(SALES, List.of(parity.as("odd"), "g"), "k", values, aggregate);
      Dataset<Row> expected =
          SALES.groupBy(parity.as("odd"), col("g")).pivot("k", values).agg(aggregate);
      assertThat(isRewritten(actual)).isTrue();
      assertThat(PivotCase.Result.of(actual)).isEqualTo(PivotCase.Result.of(expected));
    }
    assertThatThrownBy(() -> Projections.pivot(SALES, List.of(1), "k", values, max("s")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("groupColumns must be a String or a Column");
  }

  @Test
  void aSecondCallFindsTheCachedPivot() {
    PivotCase pivot = pivotSales(List.of(1, 2), "max(s)");
    Dataset<Row> cached = pivot.pivotWithLibrary().cache();
    try {
      assertThat(pivot.pivotWithLibrary().storageLevel().useMemory()).isTrue();
      assertThat(pivotSales(List.of(2, 1), "max(s)").pivotWithLibrary().storageLevel().useMemory())
          .isFalse();
      assertThat(pivotSales(List.of(1, 2), "min(s)").pivotWithLibrary().storageLevel().useMemory())
          .isFalse();
    } finally {
      cached.unpersist();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"collect_list(n)", "max(s)"})
  void allocationIsProportionalToTheValueCount(String aggregate) {
    measureAllocatedBytes(500, aggregate);
    assertThat(measureAllocatedBytes(4000, aggregate))
        .isLessThan(10 * measureAllocatedBytes(500, aggregate));
  }

  private static long measureAllocatedBytes(int valueCount, String aggregate) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    pivotSales(createValues(valueCount), aggregate).pivotWithLibrary();
    return threads.getCurrentThreadAllocatedBytes() - before;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "collect_list(n)",
        "sort_array(collect_set(n))",
        "string(percentile_approx(n, 0.5))",
        "first(s)",
        "last(s)",
        "min(s)",
        "max_by(s, n)",
        "min_by(s, n)",
        "max(s) FILTER (WHERE n < 6)"
      })
  void rewritesEachSupportedFunction(String aggregate) {
    assertThat(pivotSales(List.of(1, 2, 3), aggregate).assertSameResult()).isTrue();
  }

  @Test
  void followsSparkWhereAListMayKeepNulls() {
    pivotSales(List.of(1, 2), "collect_list(n) RESPECT NULLS").assertSameOutcome();
  }

  @Test
  void padsACharKeyAsSparkDoes() {
    String padded = "__CHAR_VARCHAR_TYPE_STRING";
    Column key =
        functions
            .rpad(col("k").cast("string"), 3, " ")
            .as("k", new MetadataBuilder().putString(padded, "char(3)").build());
    Dataset<Row> frame = SALES.select(col("g"), key, col("s"));
    for (String aggregate : List.of("max(s)", "count(s)")) {
      new PivotCase(frame, BY_G, List.of("1", "2  ", "9    "), List.of(aggregate))
          .assertSameResult();
    }
  }

  @Test
  void doesNotEvaluateRowsOfValuesThatAreNotListed() {
    pivotSales(List.of(1, 2), "max(date_add(date'2024-01-01', int(s)))").assertSameResult();
  }

  @Test
  void keepsStringsThatAreNotUtf8() {
    Dataset<Row> frame =
        ANSI.sql("SELECT 1 g, string(b) k, string(b) s FROM VALUES x'fe', x'ff' AS t(b)");
    List<Column> values = List.of(functions.expr("string(x'ff')").as("v"));
    Dataset<Row> wide = new PivotCase(frame, BY_G, values, List.of("min(s)")).pivotWithLibrary();
    assertThat(isRewritten(wide)).isTrue();
    assertThat(wide.selectExpr("hex(v)").first().getString(0)).isEqualTo("FF");
  }

  @ParameterizedTest
  @ValueSource(strings = {"max(s)", "collect_list(s)"})
  void noRowsGiveNoGroupsOrOneEmptyRow(String aggregate) {
    for (List<String> groups : List.of(BY_G, List.<String>of())) {
      PivotCase pivot = new PivotCase(SALES.limit(0), groups, List.of(1), List.of(aggregate));
      assertThat(pivot.assertSameResult()).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"collect_list(k)", "max(concat(k, g))"})
  void theKeyMayBeAGroupAndAMeasure(String aggregate) {
    PivotCase pivot = new PivotCase(SALES, List.of("k", "g"), List.of(1, 2), List.of(aggregate));
    assertThat(pivot.assertSameResult()).isTrue();
  }

  @Test
  void theResultJoinsWithItselfAndKeepsTheFramesGroupColumns() {
    Dataset<Row> wide = pivotSales(List.of(1, 2), "max(s)").pivotWithLibrary();
    assertThat(wide.where(SALES.col("g").equalTo(2)).join(wide, "g").collectAsList())
        .containsExactly(RowFactory.create(2, null, "1", null, "1"));
  }

  @ParameterizedTest
  @CsvSource({"max(s), 99, false", "max(s), 100, true", "sum(n), 100, false"})
  void usesSparksPlanForFewValues(String aggregate, int values, boolean isRewritten) {
    Column column = functions.expr(aggregate);
    assertThat(isRewritten(Projections.pivot(SALES, BY_G, "k", createValues(values), column)))
        .isEqualTo(isRewritten);
    Dataset<Row> frame = ANSI.range(values).selectExpr("1 g", "id k", "id n", "'a' s");
    assertThat(isRewritten(Projections.pivot(frame, BY_G, "k", null, column)))
        .isEqualTo(isRewritten);
  }

  @Test
  void aWidePivotOfManyGroupsAndPartitionsEqualsSparks() {
    Dataset<Row> frame =
        TestSpark.SESSION
            .range(0, 2000, 1, 3)
            .selectExpr("id % 301 g", "id % 190 k", "string(id) s");
    Dataset<Row> wide = Projections.pivot(frame, BY_G, "k", null, max("s"));
    assertThat(isRewritten(wide)).isTrue();
    assertThat(PivotCase.Result.of(wide))
        .isEqualTo(PivotCase.Result.of(frame.groupBy("g").pivot("k").agg(max("s"))));
  }

  @Test
  void discoveryStopsAtSparksLimit() {
    SparkSession session = TestSpark.with(Map.of("spark.sql.pivotMaxValues", "40"));
    Dataset<Row> frame = session.range(41).selectExpr("1 g", "id k", "'a' s");
    assertThatThrownBy(() -> Projections.pivot(frame, BY_G, "k", null, max("s")))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("spark.sql.pivotMaxValues");
    assertThat(Projections.pivot(frame, BY_G, "k", createValues(41), max("s")).columns())
        .hasSize(42);
  }

  @Test
  void mistakesGetSparksOwnErrors() {
    for (String aggregate : List.of("max(absent)", "s", "max(s) || s")) {
      PivotCase pivot = pivotSales(List.of(1), aggregate);
      assertThatThrownBy(pivot::pivotWithLibrary).isInstanceOf(AnalysisException.class);
      pivot.assertSameOutcome();
    }
    assertThatThrownBy(
            () -> Projections.pivot(SALES, BY_G, "absent", createValues(500), count("n")))
        .hasMessageContaining("absent");
    assertThatThrownBy(() -> Projections.pivot(SALES, BY_G, "k", null))
        .hasMessageContaining("at least one aggregate");
  }

  @Test
  void anEmptyListOfValuesGivesTheGroups() {
    pivotSales(List.of(), "max(s)").assertSameResult();
  }

  @Test
  void registersNothingInTheSession() {
    long functions = ANSI.catalog().listFunctions().count();
    Object settings = ANSI.conf().getAll();
    assertThat(pivotSales(Arrays.asList(1, null), "max(s)").assertSameResult()).isTrue();
    assertThat(ANSI.catalog().listFunctions().count()).isEqualTo(functions);
    assertThat(ANSI.catalog().listTables().count()).isZero();
    assertThat((Object) ANSI.conf().getAll()).isEqualTo(settings);
  }
}
