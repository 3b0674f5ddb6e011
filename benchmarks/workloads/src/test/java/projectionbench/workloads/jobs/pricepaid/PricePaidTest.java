package projectionbench.workloads.jobs.pricepaid;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Workloads;
import projectionbench.workloads.protocol.Switches;

class PricePaidTest {
  private static final Path DATASET =
      Path.of(System.getProperty("project.root"), "datasets", "price-paid");

  private static final String EXPORT_HEADER =
      "unique_id,price_paid,deed_date,postcode,property_type,new_build,estate_type,saon,paon,"
          + "street,locality,town,district,county,transaction_category,linked_data_uri\n";

  @TempDir Path folder;

  private static String sales() throws IOException {
    return Files.readString(DATASET.resolve("sales.csv"));
  }

  private PricePaid reading(String name, byte[] content) throws IOException {
    Path file = folder.resolve(name);
    try (OutputStream bytes = Files.newOutputStream(file);
        OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(bytes) : bytes) {
      out.write(content);
    }
    System.setProperty(Switches.INPUT, file.toString());
    return new PricePaid();
  }

  @AfterEach
  void forgetInput() {
    System.clearProperty(Switches.INPUT);
  }

  static Stream<Arguments> rightFiles() throws IOException {
    return Stream.of(
        Arguments.of("clean.csv", sales()),
        Arguments.of("windows.csv", "\uFEFF" + sales().replace("\n", "\r\n") + "\r\n"),
        Arguments.of("spreadsheet.csv", sales().replace("\n", ",,\n") + ",".repeat(17) + "\n"),
        Arguments.of("_odd [name], 1.csv", sales().strip()),
        Arguments.of("quoted-blanks.csv", sales() + "\"\",".repeat(15) + "\"\"\n"),
        Arguments.of("packed.csv.gz", sales()),
        Arguments.of("export.csv", export()),
        Arguments.of("export-with-header.csv", EXPORT_HEADER + export()));
  }

  /** As the search tool writes them: no time, SAON before PAON, and a link for the status. */
  private static String export() throws IOException {
    String field = "\"(?:[^\"]|\"\")*\",";
    return sales()
        .replace(" 00:00", "")
        .replaceAll("(?m)^((?:%s){7})(%s)(%s)".formatted(field, field, field), "$1$3$2")
        .replaceAll("(?m)\"[ACD]\"$", "\"http://example.org/transaction/current\"");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("rightFiles")
  void givesTheDatasetsAnswers(String name, String content) throws IOException {
    PricePaid workload = reading(name, content.getBytes(UTF_8));
    workload.validateInput();
    Dataset<Row> result = Workloads.prepared(workload).layered();
    Workloads.requireRightAnswer(workload);

    List<String> expected = Files.readAllLines(DATASET.resolve("sales.expected.csv"));
    assertThat(result.selectExpr(expected.get(0).split(",", -1)).collectAsList())
        .map(PricePaidTest::csv)
        .containsExactlyInAnyOrderElementsOf(expected.subList(1, expected.size()));
    assertThat(result.collectAsList())
        .map(sale -> sale.<String>getAs("paon"))
        .contains("PRETEND HOUSE, 41", "THE \"FOLLY\"", "TŶ DYCHMYGOL");
  }

  private static String csv(Row row) {
    return IntStream.range(0, row.length())
        .mapToObj(i -> "".equals(row.get(i)) ? "\"\"" : Objects.toString(row.get(i), ""))
        .collect(Collectors.joining(","));
  }

  static Stream<Arguments> wrongFiles() throws IOException {
    String header = String.join(",", LandRegistry.SCHEMA.fieldNames()) + "\n";
    return Stream.of(
        Arguments.of("line 1: the price (field 2) is 'price'", (header + sales()).getBytes(UTF_8)),
        Arguments.of(
            "line 1: the fields are separated by ';'", sales().replace(',', ';').getBytes(UTF_8)),
        Arguments.of("line 1: not UTF-8", sales().getBytes(UTF_16)),
        Arguments.of(
            "line 3: the date", sales().replace("2016-02-29", "2015-02-29").getBytes(UTF_8)),
        Arguments.of(
            "line 7: field 16 has an unclosed", sales().replace("\"D\"\n", "\"D").getBytes(UTF_8)),
        Arguments.of(
            "line 8: expected 16 comma-separated fields, found 2",
            (sales() + "a,b").getBytes(UTF_8)),
        Arguments.of("line 2: a closing quote", sales().replace("OLD D", "OLD\"D").getBytes(UTF_8)),
        Arguments.of(
            "line 1: the date (field 3) is '15/07/2019'",
            export().replace("2019-07-15", "15/07/2019").getBytes(UTF_8)),
        Arguments.of("a header and no sales", EXPORT_HEADER.getBytes(UTF_8)),
        Arguments.of("is empty", new byte[0]));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("wrongFiles")
  void saysWhatIsWrongWithAFile(String reason, byte[] content) throws IOException {
    assertThatThrownBy(reading("wrong.csv", content)::validateInput)
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(reason);
  }
}
