package projectionbench.workloads.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import projectionbench.workloads.jobs.Pipeline;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.measure.Workloads;
import projectionbench.workloads.protocol.PipelineSpec;
import projectionbench.workloads.protocol.Switches;

/** Public, because Spark makes the functions below by reflection. */
public class UdfsTest {
  public static class Repeat implements UDF2<String, Integer, String> {
    @Override
    public String call(String text, Integer times) {
      return String.valueOf(text).repeat(times);
    }
  }

  public static class Noise implements UDF1<Object, Object> {
    @Override
    public Object call(Object ignored) {
      return Math.random();
    }
  }

  @TempDir Path folder;

  @AfterEach
  void forgetPipeline() {
    System.clearProperty(Switches.PIPELINE);
  }

  private static PipelineSpec.Udf udf(String name, String className, String returns) {
    PipelineSpec.Udf udf = new PipelineSpec.Udf();
    udf.name = name;
    udf.className = className;
    udf.returns = returns;
    udf.line = 3;
    return udf;
  }

  @Test
  void stepsCallJavaFunctionsAndOneThatVariesGoesUnchecked() throws IOException {
    PipelineSpec spec = Pipelines.spec("a string", "b := again(a, 2)", "c := noise(a)");
    spec.udfs.add(udf("again", Repeat.class.getCanonicalName(), null));
    spec.udfs.add(udf("noise", Noise.class.getName(), "double"));
    Pipeline workload = Pipelines.use(spec, folder);
    workload.validateInput();
    assertThat(Workloads.answer(workload).uncheckedColumns()).containsExactly("c");
    assertThat(workload.sql().where("b = concat(a, a)").count()).isPositive();
    assertThat(Workloads.rewrites(workload, "sql").get("python"))
        .startsWith("# ")
        .contains("again, noise");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          com.acme.Missing | there is no class com.acme.Missing. Pass the jar that holds it with --jar
          java.lang.String | java.lang.String must implement one of Spark's UDF0 to UDF22
          """)
  void aClassThatCannotBeUsedIsNamed(String className, String message) {
    assertThatThrownBy(() -> Udfs.register(List.of(udf("f", className, null))))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("udf f (line 3): " + message);
  }

  @Test
  @Tag("slow")
  void scalaFunctionsCastTheirArgumentsAndSkipNullNumbers() throws Exception {
    String source =
        """
        object Twice extends (Long => Long) with Serializable { def apply(n: Long) = n * 2 }
        class Words extends (String => Seq[String]) with Serializable {
          def apply(text: String) = text.split(" ").toSeq
        }
        val half: (Double, Int) => Option[Double] = (x, n) => Some(x / n)
        val loud = org.apache.spark.sql.functions.udf((text: String) => text.toUpperCase)
        """;
    Pasted.compileScala(Map.of("Mine", source), folder);
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    Sessions.get();
    Thread.currentThread()
        .setContextClassLoader(new URLClassLoader(new URL[] {folder.toUri().toURL()}));
    try {
      Udfs.register(
          List.of(
              udf("twice", "Mine.Twice", "bigint"),
              udf("words", "Mine.Words", null),
              udf("half", "Mine.half", null),
              udf("loud", "Mine.loud", null)));
      // Spark evaluates VALUES on the driver, whose thread has the classes.
      String query =
          "SELECT twice(n), twice(m), words(s), half(n, 2), loud(s) FROM VALUES (3, int(null), 'a b') t(n, m, s)";
      assertThat(Sessions.get().sql(query).first().json())
          .contains(":6,", ":null,", "[\"a\",\"b\"]", ":1.5,", "A B");
      assertThatThrownBy(() -> Udfs.register(List.of(udf("twice", "Mine.Twice", "int"))))
          .hasMessageContaining("returns bigint, not int");
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }
}
