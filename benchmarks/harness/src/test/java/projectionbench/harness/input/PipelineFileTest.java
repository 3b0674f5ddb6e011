package projectionbench.harness.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import projectionbench.workloads.protocol.PipelineSpec;

class PipelineFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"in.CSV, csv", "in.csv.gz, csv", "in.jsonl, json", "in.snappy.parquet, parquet"})
  void theFormatFollowsTheExtension(String name, String format) throws IOException {
    assertThat(PipelineFile.read(reading(name)).input.format).isEqualTo(format);
  }

  @Test
  void tsvIsCsvWithTabs() throws IOException {
    PipelineSpec.Input input = PipelineFile.read(reading("in.TSV.gz")).input;
    assertThat(input.format).isEqualTo("csv");
    assertThat(input.options).containsExactly(Map.entry("sep", "\t"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"in.txt", "in.csv.zip"})
  void anyOtherExtensionNeedsAFormat(String name) {
    assertThatThrownBy(() -> PipelineFile.read(reading(name)))
        .hasMessageContaining("line 1: 'format' is missing");
  }

  @Test
  void aFillValueHasTheTypeThatItIsWrittenIn() throws IOException {
    PipelineSpec spec =
        read("steps: [{fillna: {a: 0, b: '0', c: -.5, d: TRUE, e: no, f: 007, g: ''}}]");
    assertThat(spec.steps.get(0).fillna)
        .isEqualTo(Map.of("a", 0L, "b", "0", "c", -0.5, "d", true, "e", "no", "f", "007", "g", ""));
  }

  @Test
  void aFunctionIsAClassWithOrWithoutAType() throws IOException {
    assertThat(read("udfs: {f: a.F, g: {class: a.G, returns: int}}\nsteps: [{sort: a}]").udfs)
        .map(udf -> udf.name + " " + udf.className + " " + udf.returns)
        .containsExactly("f a.F null", "g a.G int");
  }

  @ParameterizedTest
  @ValueSource(strings = {"filter", "sort", "select", "sql"})
  void everyStepsSqlIsSearchedForVariables(String key) throws IOException {
    assertThat(read("steps: [{" + key + ": '${env:X}'}]").steps.get(0).texts())
        .containsExactly("${env:X}");
  }

  private PipelineSpec read(String text) throws IOException {
    return PipelineFile.read(
        Files.writeString(folder.resolve("my.yaml"), "input: {schema: a int}\n" + text));
  }

  private Path reading(String name) throws IOException {
    Files.createFile(folder.resolve(name));
    return Files.writeString(
        folder.resolve("my.yaml"), "input: {path: " + name + "}\nsteps: [{drop: a}]\n");
  }
}
