package projectionbench.workloads.jobs.jsoncleanse;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import projectionbench.workloads.data.TextLines;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Workloads;
import projectionbench.workloads.protocol.Event.Cause;
import projectionbench.workloads.protocol.Switches;

class JsonCleanseTest {
  private static final List<String> VISITS = TextLines.ofDataset("json-cleanse/visits.jsonl");
  private static final List<String> EXPECTED =
      TextLines.ofDataset("json-cleanse/visits.expected.jsonl");

  @TempDir Path folder;

  @AfterEach
  void forgetInput() {
    System.clearProperty(Switches.INPUT);
  }

  private JsonCleanse reading(String text, int depth) throws IOException {
    return reading(Files.writeString(folder.resolve("visits.jsonl"), text), depth);
  }

  private static JsonCleanse reading(Path file, int depth) {
    System.setProperty(Switches.INPUT, file.toString());
    JsonCleanse workload = new JsonCleanse();
    workload.depth = depth;
    workload.validate();
    workload.prepare();
    return workload;
  }

  private static List<String> lines(Dataset<Row> frame) {
    return frame.as(Encoders.STRING()).collectAsList();
  }

  static Stream<Named<Function<JsonCleanse, Dataset<Row>>>> strategies() {
    return Stream.of(
        Named.of("overwrite-struct", JsonCleanse::overwriteStruct),
        Named.of("with-field-chain", JsonCleanse::withFieldChain),
        Named.of("flattened", JsonCleanse::flattened),
        Named.of("rebuild-struct", JsonCleanse::rebuildStruct),
        Named.of("foreach-batch", JsonCleanse::foreachBatch),
        Named.of("map", JsonCleanse::map));
  }

  @ParameterizedTest
  @MethodSource("strategies")
  void strategyMatchesTheDataset(Function<JsonCleanse, Dataset<Row>> strategy) throws IOException {
    JsonCleanse workload = reading(String.join("\n", VISITS), 5);
    assertThat(lines(strategy.apply(workload))).containsExactlyInAnyOrderElementsOf(EXPECTED);
    Workloads.requireRightAnswer(workload);
  }

  @ParameterizedTest
  @CsvSource({"2,language", "3,\\\"phone", "4,short_name", "5,www.web.de"})
  void eachDepthMakesOneMoreRepair(int depth, String flaw) {
    assertThat(VisitAnswer.repaired(VISITS.get(1), depth - 1)).contains(flaw);
    assertThat(VisitAnswer.repaired(VISITS.get(1), depth)).doesNotContain(flaw);
  }

  @Test
  void byteOrderMarkLineEndsAndBlankLinesChangeNothing() throws IOException {
    JsonCleanse workload = reading("\uFEFF" + String.join("\r\n \r\n", VISITS) + "\r\n\r\n", 5);
    assertThat(lines(workload.rebuildStruct())).containsExactlyInAnyOrderElementsOf(EXPECTED);
  }

  @Test
  void objectsNotYetRepairedSurviveWhateverTheirSpacing() throws IOException {
    JsonCleanse workload = reading(VISITS.get(3), 1);
    assertThat(lines(workload.rebuildStruct()).get(0)).contains("{\\\"name\\\":\\\"Edge\\\"}");
    Workloads.requireRightAnswer(workload);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"visit_id":"v                                  | not one whole JSON object on one line
          {                                               | not one whole JSON object on one line
          id,price                                        | not one whole JSON object on one line
          {"visit_id":1,"visit_id":2}                     | not one whole JSON object on one line
          [                                               | a JSON array
          {"visit_id":1} {"visit_id":2}                   | more than one JSON value
          {"order":7}                                     | not a visit
          null                                            | not a visit
          {"visit_id":1,"page":"/home"}                   | page must be an object
          {"visit_id":1,"user":{"latitude":"north"}}      | user.latitude must be a number
          {"visit_id":1,"keep_private":"yes"}             | keep_private must be true or false
          {"visit_id":1,"source":{"site":[]}}             | source.site must be text
          {"visit_id":1,"technical":{"browser":"{x"}}     | technical.browser must be an object, or
          {"visit_id":1,"technical":{"network":{"a":{}}}} | technical.network must be an object of
          """)
  void aWrongLineIsRefusedWithItsNumber(String line, String reason) {
    assertThatThrownBy(() -> reading(VISITS.get(0) + "\n\n" + line, 1))
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.why()).isEqualTo(Cause.BAD_INPUT))
        .hasMessageContaining("line 3: " + reason);
  }

  @Test
  void aWrongFileIsRefused() throws IOException {
    Path utf16 = Files.writeString(folder.resolve("wide.jsonl"), VISITS.get(0), UTF_16);
    assertThatThrownBy(() -> reading(utf16, 1)).hasMessageContaining("not UTF-8");
    assertThatThrownBy(() -> reading(folder.resolve("no"), 1)).hasMessageContaining("cannot read");
    assertThatThrownBy(() -> reading("\n", 1)).hasMessageContaining("is empty");
    assertThatThrownBy(() -> reading("{\"visit_id\":1}", 1)).hasMessageContaining("no visit has");
  }
}
