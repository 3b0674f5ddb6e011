package projectionbench.harness.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import projectionbench.harness.input.SparkDistribution;
import projectionbench.harness.run.launch.Releases;

/** Watches real commands. */
class WatchTest {
  private static final Path ROOT = Path.of(System.getProperty("project.root"));
  private static final Path JOBS = ROOT.resolve("benchmarks/harness/src/test/resources/watch");

  /** The JVM's warnings about agents, native access and Unsafe name the jar or the class. */
  private static final String JVM_WARNING_ABOUT_RECORDER =
      "(?i)warning[:\\]].*(projectionbench\\.|projection-bench-(recorder|watch)|agent|sharing)";

  @TempDir Path home;

  private Path out() {
    return home.resolve("out put");
  }

  private HarnessProcess watch(Object... command) throws IOException {
    Object[] words = Stream.concat(Stream.of(out(), "--"), Stream.of(command)).toArray();
    return new HarnessProcess(home, List.of(), "watch --out", words);
  }

  @Test
  void aJavaJobRunsUnchangedAndEachLineGetsItsOwnTime() throws IOException {
    String spark =
        new Releases(false)
            .jars(SparkDistribution.parse(System.getProperty("spark.default"))).stream()
                .map(Path::toString)
                .collect(joining(File.pathSeparator));
    Cli run;
    try (HarnessProcess watch =
        watch(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-XX:TieredStopAtLevel=1",
            "@" + ROOT.resolve("benchmarks/workloads/src/main/resources/spark-jvm.options"),
            "-Dspark.driver.host=127.0.0.1",
            "-Dpassword=secret",
            "-cp",
            spark,
            JOBS.resolve("Loops.java"))) {
      try (OutputStream input = watch.process.getOutputStream()) {
        input.write("typed\n".getBytes(UTF_8));
      }
      run = watch.outcome();
    }

    assertThat(run.output())
        .contains("rows 10", "plan freed true", "input typed", "exit status 7")
        .contains("own extension true Loops$OwnExtension\n")
        .doesNotContain("Picked up", "recorder lost", "cannot watch")
        .doesNotContainPattern(JVM_WARNING_ABOUT_RECORDER);
    assertThat(run.status()).isEqualTo(7);
    assertLinesMatchSparksTrackers(run, "Loops.java", 11);
    assertThat(stored())
        .doesNotContain("secret", "424242", home.toString())
        .contains("'yyyy-MM'", "\"field\":\"masked_1\"", "\"to\":\"the month\"", "a UDF")
        .contains("OVER (PARTITION BY (id % ");
  }

  /** PySpark starts the JDK in JAVA_HOME, which the build sets from test.pysparkJavaHome. */
  @Test
  @Tag("slow")
  void aPySparkJobHasItsPythonLines() throws IOException {
    String python = System.getenv("PYSPARK_PYTHON");
    assumeTrue(python != null || "true".equals(System.getenv("CI")), "PYSPARK_PYTHON is not set");
    try (HarnessProcess watch = watch(python, JOBS.resolve("loops.py"))) {
      Cli run = watch.outcome();
      assertThat(run.output()).contains("rows 10").doesNotContain("killed", "recorder lost");
      assertThat(run.status()).as(run.output()).isZero();
      assertLinesMatchSparksTrackers(run, "loops.py", 3);
      assertThat(Files.readString(out().resolve("lines.csv"))).contains(",withColumnRenamed,12,");
    }
  }

  @Test
  void aCommandWithoutSparkIsNotCalledHealthy() throws IOException {
    try (HarnessProcess watch = watch("sh", "-c", "echo \"$0\"", "--help")) {
      Cli run = watch.outcome();
      assertThat(run.output())
          .startsWith("--help\n")
          .contains("No Spark planning was recorded")
          .doesNotContain("Healthy");
      assertThat(run.status()).isZero();
    }
  }

  @Test
  void aSignalReachesTheJob() throws IOException {
    String job = "trap 'exit 42' TERM; echo ready; for i in $(seq 600); do sleep 0.1; done";
    try (HarnessProcess watch = watch("sh", "-c", job)) {
      HarnessProcess.await(() -> watch.output().contains("ready"));
      watch.process.toHandle().destroy();
      assertThat(watch.outcome().status()).isEqualTo(42);
      assertThat(out().resolve("index.html")).exists();
    }
  }

  @Test
  void aFolderThatIsInUseIsRefusedBeforeTheJobStarts() throws IOException {
    Files.writeString(home.resolve("notes.txt"), "mine");
    Cli run = Cli.run("watch --out", home, "--", "touch", home.resolve("ran"));
    assertThat(run.output()).contains("is not an empty folder");
    assertThat(run.status()).isEqualTo(2);
    assertThat(home.resolve("ran")).doesNotExist();
  }

  private void assertLinesMatchSparksTrackers(Cli run, String file, int lines) throws IOException {
    List<String> recorded =
        Files.readAllLines(out().resolve("lines.csv")).stream()
            .map(row -> row.split(",", -1))
            .filter(row -> row[0].equals(file))
            .map(row -> String.join(" ", "line", row[1], row[3], row[5]))
            .toList();
    assertThat(run.output().lines().filter(line -> line.startsWith("line ")))
        .hasSize(lines)
        .isSubsetOf(recorded);
  }

  private String stored() throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.list(out())) {
      for (Path file : files.toList()) {
        all.append(Files.readString(file));
      }
    }
    return all.toString();
  }
}
