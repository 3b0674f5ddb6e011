package projectionbench;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.rand;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static projectionbench.Call.drop;
import static projectionbench.Call.rename;
import static projectionbench.Call.set;
import static projectionbench.FrameComparison.captureOutcome;
import static projectionbench.FrameComparison.formatPlan;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectionChainTest {
  private final SparkSession spark = TestSpark.SESSION;
  private final Dataset<Row> input = spark.range(6).selectExpr("id a", "id % 2 b");

  @BeforeEach
  void resetSharedState() {
    SparkSession.setActiveSession(spark);
    FallbackLog.reset();
  }

  @Test
  void analysesCommonStepsWithoutAFallback() {
    Column twice = udf((UDF1<Long, Long>) a -> a * 2, DataTypes.LongType).apply(col("a"));
    Column random = rand(1);
    assertSameAsPlain(
        input,
        List.of(
            set("c", input.col("a").plus(1)),
            set("d", twice),
            set("e", expr("transform(array(1), x -> x + b)")),
            set("f", expr("named_struct('x', CASE WHEN a > 1 THEN CAST(a AS STRING) END)")),
            set("g", col("f").getField("x")),
            set("p", random),
            set("q", random),
            set("w", sum("a").over(Window.partitionBy("b").orderBy(col("a").desc()))),
            set("item", expr("explode(array(1, 2))")),
            rename("b", "b.`c"),
            rename("absent", "other"),
            drop(col("c")),
            drop("absent"),
            drop("a", "absent")));
    assertThat(FallbackLog.getMessages()).isEmpty();
  }

  @Test
  void keepsTheColumnOrderOfWithColumns() {
    assumeTrue(TestSpark.isAtLeast(3, 3));
    List<String> names = IntStream.range(0, 40).mapToObj(i -> "m" + i).toList();
    Map<String, Column> values = names.stream().collect(Collectors.toMap(n -> n, n -> lit(n)));
    assertSameAsPlain(input, List.of(Call.setAll(values), set("z", lit(1))));

    ProjectionChain chain =
        Projections.from(input).withColumns(names, Collections.nCopies(40, lit(1)));
    assertThat(chain.drop("a", "b").columns()).containsExactlyElementsOf(names);
    assertThat(FallbackLog.getMessages()).isEmpty();
  }

  @Test
  void renamesSeveralColumns() {
    assumeTrue(TestSpark.isAtLeast(3, 4));
    ProjectionChain chain = Projections.from(input).withColumn("c", lit(1));
    assertThat(chain.withColumnsRenamed(Map.of("a", "x", "c", "y")).columns())
        .containsExactly("x", "b", "y");
    assertThat(chain.withColumnsRenamed(List.of("a", "c"), List.of("x", "y")).columns())
        .containsExactly("x", "b", "y");
    assertThat(FallbackLog.getMessages()).isEmpty();
  }

  @Test
  void returnsTheSchemaOfThePlainChain() {
    List<Call> calls = List.of(set("c", expr("array(a)")), rename("a", "z"), drop("b"));
    Dataset<Row> plain = Call.applyToFrame(input, calls);
    ProjectionChain chain = Call.applyToChain(input, calls);
    assertThat(chain.schema()).isEqualTo(plain.schema());
    assertThat(chain.columns()).containsExactly("z", "c");
    assertThat(chain.dtypes()).isEqualTo(plain.dtypes());
  }

  @Test
  void resolvesColAgainstTheCurrentStep() {
    ProjectionChain first = Projections.from(input).withColumn("c", col("a").plus(10));
    ProjectionChain second =
        first.transform(chain -> chain.withColumn("c", chain.col("c").multiply(2)));
    assertThat(second.toDF().filter(first.col("c").equalTo(11)).select(second.apply("c")).first())
        .hasToString("[22]");
    assertThat(FallbackLog.getMessages()).isEmpty();
    assertThatThrownBy(() -> second.withColumn("d", first.col("c")))
        .isInstanceOf(AnalysisException.class);
  }

  @Test
  void acceptsATypedDataset() {
    Dataset<String> words = spark.createDataset(List.of("x"), Encoders.STRING());
    assertThat(Projections.from(words).toDF().first()).hasToString("[x]");
    assertThat(Projections.from(words).withColumn("n", lit(1)).toDF().first()).hasToString("[x,1]");
  }

  @Test
  void acceptsTheResultOfACommand() {
    assertSameAsPlain(spark.sql("SHOW DATABASES"), List.of(set("c", lit(1)), set("d", col("c"))));
  }

  @Test
  void usesTheFunctionsAndSettingsInEffectAtEachCall() {
    SparkSession session = TestSpark.with(Map.of());
    ProjectionChain chain = Projections.from(session.range(1));
    for (int i = 1; i <= 2; i++) {
      long result = i;
      session.udf().register("current", (UDF1<Long, Long>) id -> result, DataTypes.LongType);
      session.conf().set("spark.sql.session.timeZone", "GMT+" + i);
      chain =
          chain
              .withColumn("result" + i, expr("current(id)"))
              .withColumn("hour" + i, expr("hour(CAST(id AS TIMESTAMP))"));
    }
    assertThat(chain.toDF().first()).hasToString("[0,1,1,2,2]");
  }

  @Test
  void throwsSparksExceptionAtTheInvalidCall() {
    ProjectionChain chain = Projections.from(input).withColumn("c", lit(1));
    AnalysisException expected =
        (AnalysisException) catchThrowable(() -> chain.toDF().withColumn("d", col("missing")));
    AnalysisException actual =
        (AnalysisException) catchThrowable(() -> chain.withColumn("d", col("missing")));
    assertThat(actual).hasSameClassAs(expected);
    assertThat(actual.message()).isEqualTo(expected.message());
    assertThat(FallbackLog.getMessages()).isEmpty();
  }

  @Test
  void keepsTheClassOfEveryException() {
    ProjectionChain chain = Projections.from(input).withColumn("c", lit(1));
    assertThatThrownBy(() -> chain.withColumn("d", expr("1 +"))).isInstanceOf(ParseException.class);
    assertThatThrownBy(() -> chain.withColumn("d", null))
        .hasSameClassAs(catchThrowable(() -> input.withColumn("d", null)));

    assumeTrue(TestSpark.isAtLeast(3, 3));
    assertThatThrownBy(() -> chain.withColumns(List.of("d", "d"), List.of(lit(1), lit(2))))
        .isInstanceOf(AnalysisException.class);
    assertThatThrownBy(() -> chain.withColumns(List.of("d"), List.of()))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void logsOneReasonForManyFallbacks() {
    Column subquery = expr("(SELECT max(id) FROM range(3))");
    assertSameAsPlain(input, List.of(set("c", subquery), set("d", col("c")), set("e", subquery)));
    assertThat(FallbackLog.getMessages())
        .containsExactly(
            "ProjectionChain falls back to Spark's own calls, because a step contains"
                + " ScalarSubquery.");
  }

  @Test
  void readsHiddenColumns() {
    assumeTrue(TestSpark.isAtLeast(3, 5));
    // Without the hidden column, Spark would resolve this name as a function.
    Dataset<Row> right = spark.range(3).toDF("current_date").as("r");
    Dataset<Row> joined =
        input.toDF("current_date", "b").join(right, new String[] {"current_date"}, "left");
    List<Call> calls =
        List.of(
            set("c", lit(1)),
            set("qualified", col("r.current_date")),
            set("bound", right.col("current_date")),
            drop("current_date"),
            set("unqualified", col("current_date")));
    assertThat(captureOutcome(() -> Call.applyToChain(joined, calls).toDF()))
        .isEqualTo(captureOutcome(() -> Call.applyToFrame(joined, calls)));
    assertThat(assertSameAsPlain(joined, calls.subList(0, 3)).filter("bound IS NULL").count())
        .isEqualTo(3);
  }

  @Test
  void rejectsAnAmbiguousSelfJoin() {
    Dataset<Row> left = spark.range(3).toDF("k");
    Dataset<Row> right = left.filter("k > 0");
    ProjectionChain chain = Projections.from(left.crossJoin(right)).withColumn("a", lit(0));
    assertThatThrownBy(() -> chain.withColumn("c", right.col("k").plus(1)))
        .hasMessageContaining("ambiguous");
  }

  @Test
  void rejectsInputFileNameOverTwoSources(@TempDir Path directory) {
    input.write().mode("overwrite").parquet(directory.toString());
    Dataset<Row> joined =
        spark
            .read()
            .parquet(directory.toString())
            .join(spark.read().parquet(directory.toString()), "a");
    assertThatThrownBy(() -> Projections.from(joined).withColumn("f", expr("input_file_name()")))
        .hasMessageContaining("more than one source");
  }

  @Test
  void readsTheRowsOfACachedPlainChain() {
    // Every evaluation of the input gives other values, so only the cache can repeat them.
    Dataset<Row> source =
        spark
            .range(3)
            .map((MapFunction<Long, String>) id -> UUID.randomUUID().toString(), Encoders.STRING())
            .toDF("a");
    List<Call> calls = List.of(set("c", expr("upper(a)")), set("d", lit(1)), set("e", lit(2)));
    Dataset<Row> cached = Call.applyToFrame(source, calls.subList(0, 2)).cache();
    try {
      assertThat(Call.applyToChain(source, calls).toDF().drop("e").collectAsList())
          .isEqualTo(cached.collectAsList());
    } finally {
      cached.unpersist();
    }
  }

  @Test
  void branchesAcrossThreads() {
    ProjectionChain shared = Call.applyToChain(input, createOverwrites(5));
    assertThat(
            IntStream.range(0, 4)
                .parallel()
                .mapToObj(i -> shared.withColumn("a", shared.col("a").plus(i)).toDF())
                .map(frame -> frame.first().getLong(0)))
        .containsExactly(5L, 6L, 7L, 8L);
  }

  @Test
  void keepsTheWatermarkOfAStream(@TempDir Path directory) throws Exception {
    Dataset<Row> events = input.selectExpr("a", "CAST(a * 60 AS TIMESTAMP) time").coalesce(1);
    events.write().mode("overwrite").parquet(directory.toString());
    Dataset<Row> stream =
        spark
            .readStream()
            .schema(events.schema())
            .parquet(directory.toString())
            .withWatermark("time", "0 seconds");
    List<Call> calls = new ArrayList<>(createOverwrites(2));
    calls.add(rename("time", "at"));
    StreamingQuery query =
        Call.applyToChain(stream, calls)
            .toDF()
            .groupBy(window(col("at"), "2 minutes"))
            .agg(sum("a").as("total"))
            .writeStream()
            .format("memory")
            .queryName("closed_windows")
            .start();
    try {
      query.processAllAvailable();
    } finally {
      query.stop();
    }
    assertThat(spark.table("closed_windows").collectAsList())
        .extracting(row -> row.getLong(1))
        .containsExactlyInAnyOrder(5L, 9L);
  }

  @Test
  void runsFourHundredOverwritesOfOneColumn() {
    // Spark 3.3 needs over a minute to run this plan, even when the plain calls build it.
    assumeTrue(TestSpark.isAtLeast(3, 5));
    Column next = col("a").plus(col("a").mod(7)).plus(1);
    long expected = 0;
    for (int i = 0; i < 400; i++) {
      expected += expected % 7 + 1;
    }
    ProjectionChain chain =
        Call.applyToChain(
            spark.sql("VALUES 0L").toDF("a"), Collections.nCopies(400, set("a", next)));
    assertThat(chain.toDF().first().getLong(0)).isEqualTo(expected);
  }

  @Test
  void allocatesAFractionOfThePlainChainsMemoryWhileReadingTheSchema() {
    List<Call> calls =
        IntStream.range(0, 200).mapToObj(i -> set("c" + i, col("a").plus(i))).toList();
    Runnable buildChain =
        () -> {
          ProjectionChain chain = Projections.from(input);
          for (Call call : calls) {
            chain = call.onChain().apply(chain);
            assertThat(chain.schema().size()).isPositive();
          }
          chain.toDF();
        };
    buildChain.run();
    assertThat(measureAllocatedBytes(buildChain))
        .isLessThan(measureAllocatedBytes(() -> Call.applyToFrame(input, calls)) / 5);
  }

  private static long measureAllocatedBytes(Runnable action) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    action.run();
    return threads.getCurrentThreadAllocatedBytes() - before;
  }

  private static List<Call> createOverwrites(int count) {
    return Collections.nCopies(count, set("a", col("a").plus(1)));
  }

  private static Dataset<Row> assertSameAsPlain(Dataset<Row> frame, List<Call> calls) {
    Dataset<Row> plain = Call.applyToFrame(frame, calls);
    Dataset<Row> actual = Call.applyToChain(frame, calls).toDF();
    assertThat(formatPlan(actual)).isEqualTo(formatPlan(plain));
    assertThat(actual.schema().json()).isEqualTo(plain.schema().json());
    assertThat(actual.collectAsList()).containsExactlyInAnyOrderElementsOf(plain.collectAsList());
    return actual;
  }
}
