package projectionbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Builds the wheel and installs it, then runs the Python tests on it, with the interpreter that
 * {@code PYSPARK_PYTHON} names.
 */
@Tag("slow")
class PySparkTest {
  private static final Path PROJECT_ROOT = Path.of(System.getProperty("project.root"));
  private static final Path LIBRARY = PROJECT_ROOT.resolve("library");
  private static final String PYTHON = System.getenv("PYSPARK_PYTHON");

  @TempDir static Path workingDirectory;
  private static String installedJar = "";

  @BeforeAll
  static void installWheel() throws Exception {
    assumeTrue(PYTHON != null || "true".equals(System.getenv("CI")), "PYSPARK_PYTHON is not set");
    assertThat(PYTHON).as("PYSPARK_PYTHON, which CI must set").isNotNull();

    // Maven packages the real jar and wheel only after the tests.
    String jar = workingDirectory.resolve("projection-bench-library-0.jar").toString();
    String classes = LIBRARY.resolve("target/classes").toString();
    ToolProvider jarTool = ToolProvider.findFirst("jar").orElseThrow();
    assertThat(jarTool.run(System.out, System.err, "cf", jar, "-C", classes, ".")).isZero();
    runCommand(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        LIBRARY.resolve("src/build/java/WheelBuilder.java").toString(),
        PROJECT_ROOT.toString(),
        jar,
        "0",
        ".");
    String wheel = "projectionbench-0-py3-none-any.whl";
    runCommand(PYTHON, "-m", "pip", "install", "--no-index", "--target", "site", wheel);
    installedJar = runCommand(PYTHON, "-m", "projectionbench").strip();
  }

  @Test
  void thePackageGivesPySparksOwnResults() throws Exception {
    runCommand(PYTHON, "-B", "-m", "unittest", "test_package", "test_chain", "test_pivot");
  }

  @Test
  void thePackageSaysWhenItCannotReachTheJar() throws Exception {
    runCommand(PYTHON, "-B", "-m", "unittest", "test_missing_jar");
  }

  /** Asserts that the command succeeds, and returns its output. */
  private static String runCommand(String... command) throws IOException, InterruptedException {
    Path log = workingDirectory.resolve("command.log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(workingDirectory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    String pythonPath =
        workingDirectory.resolve("site") + File.pathSeparator + LIBRARY.resolve("python/tests");
    builder.environment().put("PYTHONPATH", pythonPath);
    builder.environment().put("LIBRARY_JAR", installedJar);
    builder.environment().remove("SPARK_HOME");
    Process process = builder.start();
    try {
      assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("the command finished").isTrue();
      String output = Files.readString(log);
      assertThat(process.exitValue()).as(output).isZero();
      return output;
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }
}
