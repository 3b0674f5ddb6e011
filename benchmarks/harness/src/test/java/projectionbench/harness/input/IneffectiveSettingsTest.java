package projectionbench.harness.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import projectionbench.harness.model.BadInput;

class IneffectiveSettingsTest {
  private static final SparkDistribution SPARK = SparkDistribution.parse("4.3.0");
  private static final String CLUSTER = "spark.master=local-cluster[1,1,1024]";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          spark.driver.extraClassPath      | --jar
          -Dspark.driver.extraClassPath    | --jar
          spark.jars.packages              | --jar
          spark.jars                       | --jar
          -Djava.class.path                | --jar
          --class-path                     | --jar
          spark.driver.extraLibraryPath    | -Djava.library.path
          spark.driver.defaultJavaOptions  | --jvm-option
          spark.executor.extraJavaOptions  | --jvm-option
          spark.driver.memoryOverhead      | --heap
          spark.executor.memory            | --heap
          -XX:MaxRAMPercentage             | --heap
          spark.driver.cores               | --master
          spark.executor.instances         | --master
          -Dspark.master                   | --master
          spark.api.mode                   | --api connect
          spark.connect.grpc.maxInboundMessageSize | --api connect
          """)
  void refusesASettingAndNamesTheOptionThatWorks(String key, String expectedOption) {
    assertThatThrownBy(() -> createTargets(List.of(key + "=1"), List.of()))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith(key + " has no effect")
        .hasMessageContaining(expectedOption);
    assertThatThrownBy(() -> createTargets(List.of(), List.of("tuned:" + key + "=1")))
        .hasMessageStartingWith(key + " has no effect");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spark.driver.maxResultSize",
        "spark.memory.fraction",
        "spark.executor.heartbeatInterval",
        "-Dspark.sql.shuffle.partitions"
      })
  void acceptsASettingThatALocalSparkReads(String key) {
    assertThat(createTargets(List.of(key + "=1"), List.of())).hasSize(1);
  }

  @Test
  void acceptsAnExecutorSettingOnlyIfAClusterGetsIt() {
    String memory = "spark.executor.memory=1g";

    assertThat(createTargets(List.of(memory), List.of("cluster:" + CLUSTER))).hasSize(2);
    assertThatThrownBy(
            () -> createTargets(List.of(), List.of("cluster:" + CLUSTER, "tuned:" + memory)))
        .hasMessageContaining("has no effect on a local Spark");
  }

  private static List<RuntimeSpec> createTargets(List<String> shared, List<String> variants) {
    return new RuntimeVariants(shared, variants, List.of()).targets(List.of(SPARK));
  }
}
