package projectionbench;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static projectionbench.FrameComparison.FAILURE_PREFIX;
import static projectionbench.FrameComparison.captureOutcome;
import static projectionbench.FrameComparison.formatPlan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random chains of values that throw on some rows, against Spark's own calls. Whether a guard
 * protects such a value depends on which projections the optimizer collapses, and so on the
 * unrelated steps around it. {@code -DguardedChains=500} tries more chains.
 */
class GuardedChainsTest {
  private static final int CHAIN_COUNT = Integer.getInteger("guardedChains", 30);

  /** More than {@code spark.sql.codegen.maxFields}, above which Spark evaluates every value. */
  private static final int WIDE_COLUMN_COUNT = 110;

  /** Each holds for exactly the rows on which no {@link #THROWING_VALUES} throws. */
  private static final List<String> GUARDS = List.of("b != 0", "t != 'n/a'", "n IS NOT NULL");

  /** The UDF throws in either mode, and the others only in ANSI mode. */
  private static final List<String> THROWING_VALUES =
      List.of(
          "a / b",
          "CAST(t AS INT)",
          "element_at(array(a), CAST(2 - b AS INT))",
          "require_value(n)",
          "require_value(n) + a");

  /** The optimizer does not inline these into a projection that reads them twice. */
  private static final List<String> EXPENSIVE_VALUES =
      List.of(
          "from_json(j, 'p LONG').p",
          "transform(array(a, b), e -> e + 1)[0]",
          "length(regexp_replace(t, '[^0-9]', ''))",
          "a * 2");

  private Random random;
  private List<Call> calls;
  private List<String> throwingColumns;

  @AfterEach
  void restoreSession() {
    SparkSession.setActiveSession(TestSpark.SESSION);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void matchesTheRowsAndErrorsOfThePlainChain(boolean ansi) {
    List<Dataset<Row>> inputs = createInputs(ansi);
    SoftAssertions softly = new SoftAssertions();
    int failureCount = 0;
    for (int seed = 0; seed < CHAIN_COUNT; seed++) {
      random = new Random((2L * seed + (ansi ? 1 : 0)) * 0x9E3779B97F4A7C15L);
      Dataset<Row> input = pick(inputs);
      generateCalls();
      Dataset<Row> plain = Call.applyToFrame(input, calls);
      Dataset<Row> actual = Call.applyToChain(input, calls).toDF();
      String description = "seed " + seed + ": " + calls;

      UnaryOperator<Dataset<Row>> query = generateLaterQuery(seed);
      String expected = captureOutcome(() -> query.apply(plain));
      failureCount += expected.startsWith(FAILURE_PREFIX) ? 1 : 0;
      softly
          .assertThat(captureOutcome(() -> query.apply(actual)))
          .as("outcome of %s", description)
          .isEqualTo(expected);
      softly
          .assertThat(formatPlan(actual))
          .as("plan of %s", description)
          .isEqualTo(formatPlan(plain));
      // Spark does not always match two plans from the same calls, as when they have lambdas.
      Dataset<Row> secondPlain = Call.applyToFrame(input, calls);
      plain.cache();
      softly
          .assertThat(actual.storageLevel())
          .as("cache lookup of %s", description)
          .isEqualTo(secondPlain.storageLevel());
      plain.unpersist();
    }
    softly.assertAll();
    assertThat(failureCount)
        .as("the generator gives both chains that throw and chains that succeed")
        .isBetween(1, CHAIN_COUNT * 3 / 4);
  }

  private static List<Dataset<Row>> createInputs(boolean ansi) {
    SparkSession spark =
        TestSpark.with(
            Map.of(
                "spark.sql.ansi.enabled", String.valueOf(ansi),
                "spark.sql.adaptive.enabled", "false",
                "spark.sql.debug.maxToStringFields", "1000",
                "spark.sql.shuffle.partitions", "1"));
    SparkSession.setActiveSession(spark);
    spark.udf().register("require_value", (UDF1<Long, Long>) n -> n + 1, DataTypes.LongType);
    Dataset<Row> narrow =
        spark
            .range(4)
            .selectExpr(
                "id + 10 a",
                "id % 2 b",
                "if(id % 2 = 0, 'n/a', CAST(id AS STRING)) t",
                "if(id % 2 = 0, NULL, id) n",
                "concat('{\"p\":', id, '}') j");
    Stream<String> padding =
        IntStream.range(0, WIDE_COLUMN_COUNT).mapToObj(i -> "hash(a, " + i + ") w" + i);
    Dataset<Row> wide =
        narrow.selectExpr(Stream.concat(Stream.of("*"), padding).toArray(String[]::new));
    return List.of(narrow, narrow.localCheckpoint(), wide.localCheckpoint());
  }

  /** Interleaves short sequences of dependent steps, each of which has its own column. */
  private void generateCalls() {
    throwingColumns = new ArrayList<>();
    List<List<Call>> sequences = new ArrayList<>();
    for (int i = 2 + random.nextInt(3); i > 0; i--) {
      sequences.add(i % 2 == 0 ? generateExpensiveSteps("u" + i) : generateThrowingSteps("x" + i));
    }
    calls = new ArrayList<>();
    int index = 0;
    while (!sequences.isEmpty()) {
      if (index >= sequences.size() || random.nextInt(4) == 0) {
        index = random.nextInt(sequences.size());
      }
      calls.add(sequences.get(index).remove(0));
      sequences.removeIf(List::isEmpty);
    }
  }

  private List<Call> generateExpensiveSteps(String name) {
    List<Call> steps = new ArrayList<>();
    steps.add(set(name, pick(EXPENSIVE_VALUES)));
    steps.add(set(name + "_next", name + " + 1"));
    switch (random.nextInt(6)) {
      case 0 -> steps.add(Call.drop(name));
      case 1 -> steps.add(Call.rename(name, name + "_renamed"));
      case 2 -> steps.add(set(name + "_random", "rand(1)"));
      default -> {}
    }
    return steps;
  }

  private List<Call> generateThrowingSteps(String name) {
    throwingColumns.add(name);
    List<Call> steps = new ArrayList<>();
    steps.add(set(name, pick(THROWING_VALUES)));
    if (random.nextInt(5) > 0) {
      steps.add(Call.set(name, guard(name)));
    }
    if (random.nextInt(3) == 0) {
      steps.add(set(name + "_flag", name + " > 1"));
    }
    return steps;
  }

  private UnaryOperator<Dataset<Row>> generateLaterQuery(int seed) {
    String guard = pick(GUARDS);
    Column guardedValue = guard(pick(throwingColumns)).as("guarded");
    return switch (seed % 6) {
      case 0 -> frame -> frame.filter(guard);
      case 1 -> frame -> frame.select(col("a"), col("u2_next"), guardedValue);
      case 2 ->
          frame ->
              frame.join(frame.sparkSession().range(1, 2).toDF("key"), expr("b = key AND key > 0"));
      case 3 -> frame -> frame.join(frame.select(col("a").as("key")), expr("a = key AND " + guard));
      default -> frame -> frame;
    };
  }

  private Column guard(String name) {
    return expr("CASE WHEN " + pick(GUARDS) + " THEN " + name + " END");
  }

  private static Call set(String name, String sql) {
    return Call.set(name, expr(sql));
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
