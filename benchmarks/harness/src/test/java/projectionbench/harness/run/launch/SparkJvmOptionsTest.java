package projectionbench.harness.run.launch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import projectionbench.harness.input.Jars;
import projectionbench.harness.input.SparkDistribution;
import projectionbench.harness.model.Catalog;

class SparkJvmOptionsTest {
  private static final Jdk JDK = Jdk.load(Path.of(System.getProperty("java.home")));

  @TempDir Path scratch;

  @Test
  void sparksOwnListIsUsedAndAMistypedOptionStillFails() throws IOException {
    SparkDistribution spark = SparkDistribution.parse(Catalog.load().defaultSpark());
    Path own = Jars.holding("projectionbench.workloads.worker.JvmOptions");
    String classPath =
        Stream.concat(Stream.of(own), new Releases(false).jars(spark).stream())
            .map(Path::toString)
            .collect(joining(File.pathSeparator));
    List<String> options = SparkJvmOptions.of(spark, JDK, classPath, scratch);

    assertThat(options)
        .contains("--add-modules=jdk.incubator.vector", "-Dio.netty.allocator.type=pooled")
        .doesNotContain("-Djdk.reflect.useDirectMethodHandle=false");
    assertThat(starts(options, "-XX:+UseG1GC")).isTrue();
    assertThat(starts(options, "-XX:+UseG2GC")).isFalse();
  }

  private static boolean starts(List<String> options, String usersOption) throws IOException {
    List<String> all = Stream.concat(options.stream(), Stream.of(usersOption, "-version")).toList();
    return ProcessResult.run(JDK.getExecutable().toString(), all).ok();
  }

  @Test
  void aSparkWithoutAListGetsTheFixedOneExceptOnJdk8() throws IOException {
    SparkDistribution old = SparkDistribution.parse("3.2.4");
    assertThat(SparkJvmOptions.of(old, new Jdk(JDK.home(), "17.0.20"), "", scratch))
        .contains("--add-opens=java.base/sun.nio.ch=ALL-UNNAMED")
        .allMatch(option -> option.startsWith("-"));
    assertThat(SparkJvmOptions.of(old, new Jdk(JDK.home(), "1.8.0_472"), "", scratch)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "4.1.0, 22, true",
    "4.1.0, 23, false",
    "4.1.1, 25, false",
    "4.1.0-preview1, 25, false",
    "4.1.3, 25, false",
    "4.2.0, 25, true"
  })
  void jdk23NeedsALaterHadoop(String spark, int jdk, boolean runs) {
    assertThat(
            JdkSupport.of(SparkDistribution.parse(spark)).runsOn(new Jdk(JDK.home(), jdk + ".0.1")))
        .isEqualTo(runs);
  }
}
