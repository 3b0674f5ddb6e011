package projectionbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens a record of format 1, which the first released recorder wrote on PySpark 4.1.2. */
class ReleasedWatchRecordTest {
  private static final Path RESOURCES =
      Path.of(System.getProperty("project.root"), "benchmarks/harness/src/test/resources/watch");

  /** Holds the files that the same release derived from the record. */
  private static final Path EXPECTED = RESOURCES.resolve("format-1-report");

  @Test
  void reportsTheSameFiguresAsTheRelease(@TempDir Path directory) throws IOException {
    PathUtils.copyDirectory(RESOURCES.resolve("format-1"), directory);

    Cli report = Cli.run("report", directory);

    assertThat(report.status()).as(report.output()).isZero();
    assertThat(report.output().replaceAll("\\s+", " "))
        .contains(
            "Planning took 5.1 s of 30 s (17%).",
            "running tasks 1.7 s 6%",
            "Python's own processor time 1.2 s 4%",
            "A chain of 56 calls (withColumn, withColumnRenamed, drop, select) took 2.5 s",
            "Estimated saving: about 2.1 s.",
            "Not captured: a UDF at job.py:5.");
    assertThat(directory.resolve("index.html")).content().contains("took 127 ms", "and 68 ms");
    assertThat(directory.resolve("lines.csv"))
        .hasSameTextualContentAs(EXPECTED.resolve("lines.csv"));
    assertThat(readPipeline(directory)).isEqualTo(readPipeline(EXPECTED));
  }

  private static List<String> readPipeline(Path directory) throws IOException {
    return Files.readAllLines(directory.resolve("chain-1.pipeline.yaml")).stream()
        .filter(line -> !line.startsWith("#"))
        .toList();
  }
}
