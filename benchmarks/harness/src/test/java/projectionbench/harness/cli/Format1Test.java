package projectionbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import projectionbench.harness.store.StoredRun;

/** A run that release 0.1.0 measured, beside the summary.csv that it wrote. */
class Format1Test {
  private static final Path RUN =
      Path.of(System.getProperty("project.root"), "benchmarks/harness/src/test/resources/format-1");

  @TempDir Path folder;

  @Test
  void itOpensWithEveryFigureAndSaysWhatItsTimesLeaveOut() throws IOException {
    for (String file : List.of(StoredRun.MANIFEST, StoredRun.SAMPLES)) {
      Files.copy(RUN.resolve(file), folder.resolve(file));
    }

    assertThat(Cli.run("report", folder).output()).contains("format 1", "leave out");

    assertThat(readSummary(folder))
        .zipSatisfy(readSummary(RUN), (now, then) -> assertThat(now).containsAllEntriesOf(then));
    for (String file : List.of("index.html", "summary.md")) {
      assertThat(folder.resolve(file)).content().contains("leave out the plan rendering");
    }
    assertThat(folder.resolve(StoredRun.SAMPLES))
        .hasSameBinaryContentAs(RUN.resolve(StoredRun.SAMPLES));
  }

  @Test
  void aCopyLosesNothingAndKeepsItsFormat() {
    StoredRun.read(RUN).write(folder);

    assertThat(StoredRun.read(folder)).isEqualTo(StoredRun.read(RUN));
    assertThat(StoredRun.read(folder).manifest().format()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"limits --axis rows, rows", "limits, columns"})
  void aLimitsRunHasTheAxisThatItsCommandChose(String command, String axis) throws IOException {
    Files.copy(RUN.resolve(StoredRun.SAMPLES), folder.resolve(StoredRun.SAMPLES));
    Files.writeString(
        folder.resolve(StoredRun.MANIFEST),
        Files.readString(RUN.resolve(StoredRun.MANIFEST))
            .replace("\"RUN\"", "\"LIMITS\"")
            .replace("projection-bench run", "projection-bench " + command));

    assertThat(StoredRun.read(folder).manifest().plan().searchedAxis()).isEqualTo(axis);
  }

  static List<Map<String, String>> readSummary(Path run) throws IOException {
    String text = Files.readString(run.resolve("summary.csv"));
    try (CSVParser rows = CSVParser.parse(text, CSVFormat.DEFAULT.builder().setHeader().get())) {
      return rows.stream().map(CSVRecord::toMap).toList();
    }
  }
}
