package projectionbench;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.when;
import static org.assertj.core.api.Assertions.assertThat;
import static projectionbench.Call.set;
import static projectionbench.FrameComparison.captureOutcome;

import java.net.InetAddress;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * The library on a Connect client of a server in this JVM: {@code mvn -pl library test -Pconnect}.
 */
@EnabledIfSystemProperty(named = "connect", matches = "true")
class ConnectTest {
  private static SparkSession classic;
  private static Dataset<Row> input;

  @BeforeAll
  static void connect() throws ClassNotFoundException {
    String token = UUID.randomUUID().toString();
    classic =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", "false")
            .config("spark.sql.shuffle.partitions", "1")
            .config("spark.sql.warehouse.dir", "target/spark-warehouse")
            .config(
                "spark.connect.grpc.binding.address",
                InetAddress.getLoopbackAddress().getHostAddress())
            .config("spark.connect.grpc.binding.port", "0")
            .config("spark.connect.authenticate.token", token)
            .getOrCreate();
    Object service = module("service.SparkConnectService");
    Reflection.invoke(service, "start", classic.sparkContext());
    String url = "sc://localhost:" + Reflection.invoke(service, "localPort") + "/;token=" + token;
    Object builder =
        Reflection.invoke(Reflection.invoke(module("SparkSession"), "builder"), "remote", url);
    SparkSession client = (SparkSession) Reflection.invoke(builder, "create");
    input = client.range(4).selectExpr("id AS a", "id % 2 AS b");
  }

  @AfterAll
  static void stop() throws Exception {
    input.sparkSession().close();
    classic.stop();
  }

  private static Object module(String name) throws ClassNotFoundException {
    return Reflection.companion(Class.forName("org.apache.spark.sql.connect." + name));
  }

  @Test
  void sendsThePlanOfThePlainChain() {
    FallbackLog.reset();
    List<Call> calls =
        List.of(
            set("c", col("a").plus(1)),
            set("d", lit(2)),
            Call.setAll(Map.of("e", input.col("a"))),
            Call.rename("c", "f"),
            Call.renameAll(Map.of("d", "g")),
            Call.drop("a"),
            Call.drop(col("b")));
    Dataset<Row> plain = Call.applyToFrame(input, calls);
    ProjectionChain chain = Call.applyToChain(input, calls);

    assertThat(formatPlan(chain.toDF())).isEqualTo(formatPlan(plain)).contains("with_columns");
    assertThat(chain.dtypes()).isEqualTo(plain.dtypes());
    assertThat(chain.withColumn("h", chain.col("f")).toDF().collectAsList())
        .isEqualTo(plain.withColumn("h", plain.col("f")).collectAsList());
    assertThat(FallbackLog.getMessages()).singleElement().asString().contains("Spark Connect");
  }

  @Test
  void acceptsListsOfNames() {
    ProjectionChain chain =
        Projections.from(input)
            .withColumns(List.of("z", "y"), List.of(lit(1), lit(2)))
            .withColumnsRenamed(List.of("a", "x"), List.of("x", "w"));
    assertThat(chain.columns()).containsExactly("w", "b", "z", "y");
  }

  /** Merged with the independent step before it, the division would be evaluated unguarded. */
  @Test
  void keepsTheGuardOfALaterStep() {
    Dataset<Row> source = input.withColumn("e", col("a").multiply(3));
    List<Call> calls =
        List.of(
            set("x", col("a").plus(1)),
            set("f", col("e").plus(1)),
            set("y", col("a").divide(col("b"))),
            set("z", col("x").plus(col("x"))),
            set("y", when(col("b").notEqual(0), col("y"))));
    // The plain chain and the library must agree with or without whole-stage code generation.
    input.sparkSession().conf().set("spark.sql.codegen.wholeStage", "false");
    try {
      assertThat(Call.applyToChain(source, calls).toDF().collectAsList())
          .isEqualTo(Call.applyToFrame(source, calls).collectAsList());
    } finally {
      input.sparkSession().conf().unset("spark.sql.codegen.wholeStage");
    }
  }

  @Test
  void findsTheCachedPlainChain() {
    List<Call> calls = List.of(set("c", col("a").plus(1)), set("d", col("a").plus(2)));
    Dataset<Row> cached = Call.applyToFrame(input, calls).cache();
    try {
      assertThat(Call.applyToChain(input, calls).toDF().storageLevel().useMemory()).isTrue();
    } finally {
      cached.unpersist();
    }
  }

  /** The jar of a Connect client has none of Catalyst's expressions or plans. */
  @Test
  void itNeedsNoCatalystClasses() throws Exception {
    URL classes = Projections.class.getProtectionDomain().getCodeSource().getLocation();
    ClassLoader client =
        new ClassLoader(getClass().getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.matches(
                "projectionbench.*|.*\\.catalyst\\..*|.*\\.sql\\.(classic|execution)\\..*")) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
          }
        };
    List<Object> values = new ArrayList<>(IntStream.range(0, 120).boxed().toList());
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes}, client)) {
      Class<?> library = loader.loadClass(Projections.class.getName());
      Object chain = library.getMethod("from", Dataset.class).invoke(null, input);
      chain = Reflection.invoke(chain, "withColumn", "x", lit(1));
      chain = Reflection.invoke(chain, "withColumn", "y", lit(2));
      assertThat(((Dataset<?>) Reflection.invoke(chain, "toDF")).columns())
          .containsExactly("a", "b", "x", "y");

      Object pivoted =
          library
              .getMethod(
                  "pivot", Dataset.class, List.class, String.class, List.class, Column[].class)
              .invoke(null, input, List.of("b"), "a", values, new Column[] {sum("a")});
      assertThat(captureOutcome(() -> (Dataset<?>) pivoted))
          .isEqualTo(captureOutcome(() -> input.groupBy("b").pivot("a", values).agg(sum("a"))))
          .contains("119");
    }
  }

  /** Returns the plan that the client would send, without ids and call sites. */
  private static String formatPlan(Dataset<?> frame) {
    return Reflection.invoke(frame, "plan")
        .toString()
        .replaceAll("(?m)^ *(plan_id|line_number|method_name|file_name|declaring_class).*\\n", "");
  }
}
