package projectionbench;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.hash;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.apache.spark.sql.functions.rand;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static projectionbench.FrameComparison.captureOutcome;
import static projectionbench.FrameComparison.formatPlan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Name resolution in random chains, against Spark's own calls. {@code -Dchains=3000} tries more.
 */
class RandomChainsTest {
  /** Few names, so that steps often read, replace and revive each other's columns. */
  private static final List<String> NAMES = List.of("a", "b", "c", "d", "e", "A", "s", "x", "s.x");

  private static final UserDefinedFunction LENGTH =
      udf((UDF1<Object, Integer>) value -> String.valueOf(value).length(), DataTypes.IntegerType);

  @TempDir static Path parquetDirectory;

  private Random random;
  private Dataset<Row> source;
  private Dataset<Row> plain;

  static IntStream getSeeds() {
    return IntStream.range(0, Integer.getInteger("chains", 150));
  }

  @BeforeAll
  static void writeFile() {
    createRows(TestSpark.SESSION).write().mode("overwrite").parquet(parquetDirectory.toString());
  }

  @BeforeEach
  void resetFallbackLog() {
    FallbackLog.reset();
  }

  @AfterEach
  void restoreSession() {
    SparkSession.setActiveSession(TestSpark.SESSION);
  }

  @ParameterizedTest
  @MethodSource("getSeeds")
  void matchesThePlanAndErrorsOfThePlainChain(int seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    plain = generateInput(seed % 2 == 0);
    ProjectionChain chain = Projections.from(plain);
    List<Call> calls = new ArrayList<>();
    Supplier<Call> callGenerator = chooseCallGenerator();
    for (int remaining = 2 + random.nextInt(14); remaining > 0; remaining--) {
      Call call = callGenerator.get();
      calls.add(call);
      Throwable expected = catchThrowable(() -> plain = call.onFrame().apply(plain));
      if (expected == null) {
        chain = call.onChain().apply(chain);
        assertThat(chain.schema().json()).as("%s", calls).isEqualTo(plain.schema().json());
      } else {
        ProjectionChain before = chain;
        assertThat(catchThrowable(() -> call.onChain().apply(before)))
            .as("%s", calls)
            .hasSameClassAs(expected);
      }
    }
    Dataset<Row> actual = chain.toDF();

    assertThat(formatPlan(actual)).as("%s", calls).isEqualTo(formatPlan(plain));
    assertThat(captureOutcome(() -> actual)).as("%s", calls).isEqualTo(captureOutcome(() -> plain));
    // A filter can read a column that was dropped or renamed.
    for (int i = 0; i < 2; i++) {
      Column read = i == 0 ? col(quote(pick(NAMES))) : generateIndirectRead();
      Column filter = hash(read).mod(2).equalTo(0);
      assertThat(captureOutcome(() -> actual.filter(filter)))
          .as("%s, then filter %s", calls, filter)
          .isEqualTo(captureOutcome(() -> plain.filter(filter)));
    }
    // A fallback after an exception would hide a fault of StepAnalyzer.
    assertThat(FallbackLog.getMessages()).as("%s", calls).noneMatch(text -> text.contains("threw"));
  }

  private Dataset<Row> generateInput(boolean ansi) {
    SparkSession spark =
        TestSpark.with(
            Map.of(
                "spark.sql.caseSensitive",
                String.valueOf(random.nextInt(3) == 0),
                "spark.sql.ansi.enabled",
                String.valueOf(ansi),
                "spark.sql.shuffle.partitions",
                "1",
                "spark.sql.adaptive.enabled",
                "false",
                "spark.sql.codegen.wholeStage",
                "false",
                "spark.sql.codegen.factoryMode",
                random.nextInt(8) == 0 ? "FALLBACK" : "NO_CODEGEN"));
    SparkSession.setActiveSession(spark);
    int kind = random.nextInt(12);
    source = kind == 0 ? spark.read().parquet(parquetDirectory.toString()) : createRows(spark);
    return switch (kind) {
      case 1 ->
          source.as("t").join(spark.sql("SELECT 1 a, 5 c UNION ALL SELECT 2, 6").as("u"), "a");
      case 2 -> source.as("t").crossJoin(source.select("a", "b").limit(1).as("u"));
      case 3 -> source.withColumnRenamed("c", "b");
      case 4 ->
          spark
              .readStream()
              .format("rate")
              .load()
              .selectExpr("timestamp a", "value b", "value c")
              .withWatermark("a", "1 minute");
      case 5, 6 -> source.as("t");
      case 7 -> source.select("a", "a", "b", "c", "s");
      case 8 -> spark.sql("WITH w AS (SELECT 1 a, 2 b) SELECT * FROM w t, (SELECT a c FROM w) u");
      case 9 -> source.hint("broadcast").withColumn("current_date", lit(7));
      default -> source;
    };
  }

  private static Dataset<Row> createRows(SparkSession spark) {
    return spark
        .sql("SELECT * FROM VALUES (1, 10, 0), (2, NULL, 1), (2, 30, 1), (4, 30, 0) v(a, b, c)")
        .select(
            col("a").as("a", Metadata.fromJson("{\"unit\": \"m\"}")),
            col("b"),
            col("c"),
            struct(col("b").as("x", Metadata.fromJson("{\"unit\": \"s\"}")), col("a")).as("s"));
  }

  /** Some chains are mostly of one kind of step. */
  private Supplier<Call> chooseCallGenerator() {
    return switch (random.nextInt(10)) {
      case 5, 6 -> this::generateReplacement;
      case 0 ->
          () ->
              random.nextInt(5) > 0
                  ? Call.set(pick(NAMES), generateWindow())
                  : generateSimpleCall();
      case 1 ->
          () ->
              random.nextInt(3) > 0
                  ? Call.set(pick(NAMES), generateRandomValue())
                  : generateSimpleCall();
      case 2, 3, 4 ->
          () ->
              random.nextInt(4) == 0
                  ? Call.set(pick(NAMES), generateSpecialValue())
                  : generateSimpleCall();
      default -> this::generateSimpleCall;
    };
  }

  private Call generateReplacement() {
    String name = pick(List.of("b", "c", "c"));
    return switch (random.nextInt(8)) {
      case 0 -> generateSimpleCall();
      case 1 -> Call.set(name, generateValue());
      case 2 -> Call.set(name, expr("nvl(nullif(" + name + ", 1), hash(c))"));
      case 3 ->
          Call.set(name, expr("aggregate(array(1, 2), " + name + ", (t, x) -> hash(t, x, c))"));
      default -> Call.set(name, when(hash(col("b")).gt(0), hash(col("c"))).otherwise(col(name)));
    };
  }

  private Call generateSimpleCall() {
    return switch (random.nextInt(14)) {
      case 0, 1, 2 -> Call.rename(pick(NAMES), pick(NAMES));
      case 3 -> Call.drop(pick(NAMES));
      case 4 ->
          random.nextInt(4) == 0 ? Call.drop(generateRead()) : Call.drop(pick(NAMES), pick(NAMES));
      case 5 -> TestSpark.isAtLeast(3, 3) ? Call.setAll(generateValues()) : Call.drop(pick(NAMES));
      case 6 ->
          TestSpark.isAtLeast(3, 4)
              ? Call.renameAll(new TreeMap<>(Map.of("b", pick(NAMES), "d", pick(NAMES))))
              : Call.drop(generateRead());
      default -> Call.set(pick(NAMES), generateValue());
    };
  }

  private Map<String, Column> generateValues() {
    Map<String, Column> values = new LinkedHashMap<>();
    IntStream.range(0, random.nextInt(9)).forEach(i -> values.put(pick(NAMES), generateValue()));
    return values;
  }

  private Column generateValue() {
    return switch (random.nextInt(14)) {
      case 0 -> lit(random.nextInt(100));
      case 1, 2 -> generateRead();
      case 3 ->
          generateRead().as("other", Metadata.fromJson("{\"note\": " + random.nextInt(9) + "}"));
      case 4 -> expr("hash(" + quote(pickName()) + ", " + quote(pickName()) + ")");
      case 5 -> struct(generateRead(), hash(generateRead()).as("x"));
      case 6 -> LENGTH.apply(hash(generateRead()));
      case 7 -> expr("transform(array(1, 2), x -> hash(x, " + quote(pickName()) + "))");
      case 8 -> when(generateRead().isNotNull(), generateRead());
      case 9 -> array(lit(7), lit(8)).apply(generateRead().isNull().cast("int"));
      case 10 -> TestSpark.isAtLeast(3, 1) ? col("s").withField("x", generateRead()) : col("s.x");
      default -> hash(generateRead(), generateRead());
    };
  }

  private Column generateSpecialValue() {
    return switch (random.nextInt(16)) {
      case 12 -> expr("length(input_file_name())");
      case 13 -> expr("hash(u.*)");
      case 14 -> expr("current_date");
      case 15 -> expr("window(CAST(1 AS TIMESTAMP), '1 minute').start");
      case 0 -> explode(array(hash(generateRead()), lit(1)));
      case 1 -> expr("EXPLODE(array(1, 2))");
      case 2 -> hash(col("*"));
      case 3 -> expr("struct(s.*)");
      case 4 -> expr("(SELECT max(id) FROM range(3) WHERE id = " + quote(pickName()) + ")");
      case 5 -> max(generateRead());
      case 6 -> col("_metadata.file_size");
      case 7 ->
          TestSpark.isAtLeast(3, 5)
              ? expr("IDENTIFIER('" + quote(pickName()) + "')")
              : generateRead();
      case 8, 9 -> generateWindow();
      default -> generateRandomValue();
    };
  }

  private Column generateWindow() {
    Column key = random.nextInt(5) == 0 ? generateRead() : col("c");
    return switch (random.nextInt(6)) {
      case 0 -> row_number().over(Window.partitionBy(key).orderBy(lit(1)));
      case 1 -> hash(generateRead(), max(hash(generateRead())).over(Window.partitionBy(key)));
      default -> max(hash(generateRead())).over(Window.partitionBy(key));
    };
  }

  private Column generateRandomValue() {
    return switch (random.nextInt(4)) {
      case 0 -> monotonically_increasing_id();
      case 2 -> LENGTH.asNondeterministic().apply(hash(generateRead()));
      case 1 -> hash(generateRead(), expr("rand(" + random.nextInt(9) + ")"));
      default -> rand(random.nextInt(9));
    };
  }

  private Column generateRead() {
    return random.nextInt(8) == 0 ? generateIndirectRead() : col(quote(pickName()));
  }

  private Column generateIndirectRead() {
    return switch (random.nextInt(3)) {
      case 0 -> source.col(pick(List.of("a", "b", "c")));
      case 1 -> col(pick(List.of("t.a", "t.b", "u.a", "u.b", "t.s.x")));
      default -> col(pick(NAMES.subList(0, 7)) + ".x");
    };
  }

  /** Usually a column that exists. */
  private String pickName() {
    List<String> present = List.of(plain.columns());
    return pick(present.isEmpty() || random.nextInt(8) == 0 ? NAMES : present);
  }

  private String pick(List<String> names) {
    return names.get(random.nextInt(names.size()));
  }

  private static String quote(String name) {
    return "`" + name + "`";
  }
}
