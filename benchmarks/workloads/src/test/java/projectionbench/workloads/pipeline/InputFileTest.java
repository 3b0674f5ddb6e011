package projectionbench.workloads.pipeline;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.protocol.Event;
import projectionbench.workloads.protocol.PipelineSpec;

class InputFileTest {
  private static final Charset WINDOWS = Charset.forName("windows-1252");
  private static final String PRICES = "n,s\n1,a\n2,Café €5\n";
  private static final String PRICE_ROWS = "[n, s] [1,a] [2,Café €5]";
  private static final String QUOTED = "n,s\n1,\"3\"\" nail\"\n2,\"a,\n\n\"\"b\"\"\"\n";
  private static final String QUOTED_ROWS = "[n, s] [1,3\" nail] [2,a,\n\n\"b\"]";
  private static final String JSON = "{\"n\":1,\"s\":\"a\"}\n{\"n\":2,\"s\":\"Café €5\"}\n";
  private static final String ARRAY = "[\n" + JSON.replace("}\n{", "},\n{") + "]\n";
  private static final String TRIM = "ignoreLeadingWhiteSpace=true|ignoreTrailingWhiteSpace=true";
  private static final String DATES = "n,d\n1,03/02/2024\n";

  @TempDir Path folder;

  /** A file, and the settings of a pipeline that reads it, as {@code key=value} between bars. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Saved(String name, byte[] content, String settings) {
    @Override
    public String toString() {
      return name + " " + settings;
    }
  }

  private static Saved csv(String text, String settings) {
    return new Saved("in.csv", text.getBytes(UTF_8), settings);
  }

  private static Saved json(String text, String settings) {
    return new Saved("in.json", text.getBytes(UTF_8), settings);
  }

  private static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }

  private Dataset<Row> read(Saved saved) throws IOException {
    return read(Files.write(folder.resolve(saved.name), saved.content), saved.settings);
  }

  private static Dataset<Row> read(Path path, String settings) {
    PipelineSpec spec = new PipelineSpec();
    spec.input.path = path.toString();
    spec.input.format = path.toString().endsWith(".json") ? "json" : "csv";
    for (String setting : settings.isEmpty() ? new String[0] : settings.split("\\|", -1)) {
      String[] parts = setting.split("=", 2);
      switch (parts[0]) {
        case "schema" -> spec.input.schema = parts[1];
        case "step" -> spec.steps = Pipelines.steps("out := " + parts[1]);
        default -> spec.input.options.put(parts[0], parts[1]);
      }
    }
    return new PipelineInput(spec.input).validated(path + settings, spec.steps);
  }

  private static String shown(Dataset<Row> frame) {
    return List.of(frame.columns())
        + frame.collectAsList().stream()
            .map(row -> " " + row)
            .sorted()
            .collect(Collectors.joining());
  }

  static Stream<Arguments> rightFiles() throws IOException {
    return Stream.of(
        arguments(csv(QUOTED, ""), QUOTED_ROWS),
        arguments(csv("\uFEFF" + QUOTED.replace("\n", "\r\n"), ""), QUOTED_ROWS),
        arguments(new Saved("in.csv.gz", gzip(QUOTED.getBytes(UTF_8)), ""), QUOTED_ROWS),
        arguments(new Saved("in.csv", QUOTED.getBytes(UTF_16), "encoding=UTF-16"), QUOTED_ROWS),
        arguments(new Saved("in.csv", PRICES.getBytes(UTF_16), "encoding=UTF-16"), PRICE_ROWS),
        arguments(
            new Saved("in.csv", PRICES.getBytes(WINDOWS), "encoding=windows-1252"), PRICE_ROWS),
        arguments(
            new Saved("in.json", JSON.getBytes(WINDOWS), "encoding=windows-1252"), PRICE_ROWS),
        arguments(csv("Prices,\n\n" + PRICES, "skipRows=2"), PRICE_ROWS),
        arguments(csv("# \"a note\n" + PRICES, "comment=#"), PRICE_ROWS),
        arguments(csv(PRICES.replace(',', ';'), "sep=;"), PRICE_ROWS),
        arguments(csv(PRICES.replace(',', '\t'), "sep=\\t"), PRICE_ROWS),
        arguments(csv("n,s\n1,\"3\\\" nail\"\n", "escape=\\"), "[n, s] [1,3\" nail]"),
        arguments(csv("n,s\n1,\"C:\\\"\n2,3\" nail\n", ""), "[n, s] [1,C:\\] [2,3\" nail]"),
        arguments(csv("s\n\uFFFD\n", ""), "[s] [\uFFFD]"),
        arguments(csv(",s\n0,a\n", ""), "[_c0, s] [0,a]"),
        arguments(csv("a,,c\n1,2,3\n", "skipRows=0"), "[a, _c1, c] [1,2,3]"),
        arguments(csv("s,n\nx,n/a\ny,1\n", "skipRows=0"), "[s, n] [x,n/a] [y,1]"),
        arguments(csv("s,n\nx,n/a\ny,1\n", "nullValue=n/a"), "[s, n] [x,null] [y,1]"),
        arguments(csv("s,n\nx,1\ny,n/a\nz,2\n", ""), "[s, n] [x,1] [y,n/a] [z,2]"),
        arguments(csv(",\n" + PRICES.replace("a\n", "a\n,\n") + "\"\",\"\"\n,,\n", ""), PRICE_ROWS),
        arguments(csv(PRICES + ",\n", "schema=n int, s string"), PRICE_ROWS),
        arguments(csv("n,s\n1,a\n,\n", "skipBlankRows=false"), "[n, s] [1,a] [null,null]"),
        arguments(csv("n,s\n1,\"a\n,\nb\"\n,\n", ""), "[n, s] [1,a\n,\nb]"),
        arguments(csv("n,s\n1, a \n2,3 \n", ""), "[n, s] [1, a ] [2,3 ]"),
        arguments(csv("n, d \n 1,2024-01-31 \n", TRIM), "[n, d] [1,2024-01-31]"),
        arguments(csv("s \na \n", "ignoreTrailingWhiteSpace=false"), "[s ] [a ]"),
        arguments(csv("S,n\na,1\nCafé €5,2\n", "schema=n int, s string"), PRICE_ROWS),
        arguments(csv("x,s,x,n\n0,a,0,1\n", "schema=n int, s string"), "[n, s] [1,a]"),
        arguments(csv(",s\n0,a\n", "schema=s string, _c0 int"), "[s, _c0] [a,0]"),
        arguments(csv("\"a.\nb\",n\nx,1\n", "schema=n int, `a.\nb` string"), "[n, a.\nb] [1,x]"),
        arguments(csv("x,y\n1,a\n", "schema=n int, s string|enforceSchema=true"), "[n, s] [1,a]"),
        arguments(csv("1,a\n", "schema=n int, s string|header=false"), "[n, s] [1,a]"),
        arguments(json(ARRAY, "multiLine=true"), PRICE_ROWS),
        arguments(json(ARRAY.replace("\n", ""), ""), PRICE_ROWS),
        arguments(
            csv(DATES, "schema=n int, d date|dateFormat=dd/MM/yyyy"), "[n, d] [1,2024-02-03]"),
        arguments(csv(DATES, "step=year(to_date(d, 'dd/MM/yyyy'))"), "[n, d] [1,03/02/2024]"));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("rightFiles")
  void readsTheValuesThatWereSaved(Saved file, String rows) throws IOException {
    assertThat(shown(read(file))).isEqualTo(rows);
  }

  static Stream<Arguments> wrongFiles() throws IOException {
    byte[] windows = PRICES.getBytes(WINDOWS);
    String encoding = "not UTF-8 text.*\\{encoding: windows-1252}";
    return Stream.of(
        arguments(new Saved("in.csv", windows, ""), "line 3: " + encoding),
        arguments(new Saved("in.csv.gz", gzip(windows), ""), "line 3: " + encoding),
        arguments(new Saved("in.csv", PRICES.getBytes(UTF_16), ""), "line 1: " + encoding),
        arguments(new Saved("in.json", JSON.getBytes(WINDOWS), ""), "line 2: " + encoding),
        arguments(csv(PRICES, "encoding=US-ASCII"), "line 3: not US-ASCII text"),
        arguments(csv(PRICES, "encoding=ansi"), "unknown encoding 'ansi'"),
        arguments(csv("Prices\n\n" + PRICES, ""), "line 1: .*a title.*\\{skipRows: 2}"),
        arguments(csv("Prices,\n,\n" + PRICES, ""), "line 1: .*a title.*\\{skipRows: 2}"),
        arguments(csv("Prices, May\na,b,c\n1,2,3\n", ""), "line 2: .*a title.*\\{skipRows: 1}"),
        arguments(
            csv("Report:,Sales,,\nDate:,2024-01-31,x,\na,b,c,d\n1,2,3,4\n", ""),
            "line 1: .*a title.*\\{skipRows: 2}.*\\{skipRows: 0}"),
        arguments(csv("Report:,Sales\n" + PRICES, ""), "line 1: .*a title.*\\{skipRows: 1}"),
        arguments(csv("n,d \n1,2024-01-31\n", ""), "line 1: 'd ' has a trailing space.*name"),
        arguments(csv("n, s\n1,a\n", "schema=n int, s string"), "line 1: ' s' has a leading space"),
        arguments(csv("n,d\n1,2024-01-31 \n", ""), "line 2: '2024-01-31 ' has a trailing.*type"),
        arguments(csv("s,n\na,1\nb, 2\n", ""), "line 3: ' 2' has a leading space.*type"),
        arguments(csv("s,n\na,1\nb, \n", ""), "line 3: ' ' has a leading space.*type"),
        arguments(
            csv(PRICES, "schema=n int, t string"),
            "line 1: the header lacks `t`. The header is `n`, `s`, and input.schema is `n`, `t`"),
        arguments(csv("n,N\n1,2\n", "schema=n int"), "the header has `N` twice"),
        arguments(csv("n,s\n" + "1,a\n".repeat(20) + "1\n", ""), "line 22: expected 2 fields"),
        arguments(csv(PRICES, "skipRows=some"), "skipRows must be a number"),
        arguments(csv("n;s\n1,5;a\n", ""), "line 1: .*\\{sep: \";\"}"),
        arguments(csv("\"n\"\t\"s\"\n1\ta\n", ""), "line 1: .*\\{sep: \"\\\\t\"}"),
        arguments(csv(QUOTED + "3\n", ""), "line 6: expected 2 fields, as on line 1, but found 1"),
        arguments(csv("n,s\n1,\"a\n2,b\n", ""), "line 2: a quote is never closed"),
        arguments(csv("n,s\n1,\"3\\\" nail\"\n", ""), "line 2: a closing quote.*\\{escape: "),
        arguments(json(ARRAY, ""), "line 1: a JSON array.*\\{multiLine: true}"),
        arguments(json(JSON, "multiLine=true"), "line 2: a second JSON value"),
        arguments(csv(DATES, "schema=n int, d date"), "`d` holds '03/02/2024'.*\\{dateFormat: "),
        arguments(json("{\"d\":\"3.2.24 10:00\"}", "schema=d timestamp"), "\\{timestampFormat: "),
        arguments(csv("d\n45322\n", "schema=d date"), "'45322'.*day number"),
        arguments(csv(DATES, "step=year(d)"), "`d` holds '03/02/2024'.*\\{dateFormat: "),
        arguments(csv("d\n3-Feb-24\n", "step=to_date(D)"), "`d` holds '3-Feb-24'"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("wrongFiles")
  void namesTheCauseAndTheOption(Saved file, String message) {
    assertThatThrownBy(() -> read(file))
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.why()).isEqualTo(Event.Cause.BAD_INPUT))
        .hasMessageFindingMatch(message);
  }

  @Test
  void everyFileThatSparkReadsInAFolderIsChecked() throws IOException {
    Path part = Files.createDirectories(folder.resolve("in/day=7"));
    Files.writeString(part.resolve("a b.csv"), PRICES);
    Files.write(part.resolve("_SUCCESS"), new byte[] {-1});
    assertThat(shown(read(part.getParent(), ""))).isEqualTo("[n, s, day] [1,a,7] [2,Café €5,7]");

    Files.writeString(part.resolve("c.csv"), PRICES, WINDOWS);
    assertThatThrownBy(() -> read(part.getParent(), "header=true"))
        .hasMessageContaining("c.csv, line 3: not UTF-8");
  }

  @Test
  void filesOfADirectoryAreReadByNameAndMustShareAHeader() throws IOException {
    Path part = Files.createDirectories(folder.resolve("in/day=7"));
    Files.writeString(part.resolve("a.csv"), PRICES);
    Files.createFile(part.resolve("empty.csv"));
    assertThat(shown(read(part.getParent(), "schema=day int, s string, n int")))
        .isEqualTo("[day, s, n] [7,Café €5,2] [7,a,1]");

    Files.writeString(part.resolve("b.csv"), "s,n\nb,3\n");
    assertThatThrownBy(() -> read(part.getParent(), ""))
        .hasMessageContainingAll("a.csv", "b.csv", "`s`, `n`", "`n`, `s`");

    Files.writeString(part.resolve("b.csv"), PRICES + ",\n");
    assertThatThrownBy(() -> read(part.getParent(), ""))
        .hasMessageFindingMatch("b.csv, line 4: .*only separators.*\\{skipBlankRows: false}");
  }

  @Test
  void describesTheInferredSchemaAndTheSkippedRows() throws IOException {
    PipelineSpec.Input spec = new PipelineSpec.Input();
    spec.path = Files.writeString(folder.resolve("in.csv"), "n,price\n1,\"1,5\"\n,\n").toString();
    spec.format = "csv";
    PipelineInput input = new PipelineInput(spec);

    assertThat(input.describe(input.validated(spec.path, List.of())))
        .satisfiesExactly(
            note -> assertThat(note).isEqualTo("the inferred schema is `n` int, `price` string"),
            note -> assertThat(note).contains("were skipped: 1."));
  }

  @Test
  void anyTextSurvivesQuotingByRfc4180() throws IOException {
    SplittableRandom random = new SplittableRandom(4180);
    String alphabet = "\"\",,\n \\$#a";
    List<String> values = new ArrayList<>();
    StringBuilder text = new StringBuilder("a,b,c\n");
    while (values.size() < 3000) {
      StringBuilder value = new StringBuilder();
      random
          .ints(random.nextInt(1, 6), 0, alphabet.length())
          .forEach(at -> value.append(alphabet.charAt(at)));
      values.add(value.toString());
      text.append('"').append(value.toString().replace("\"", "\"\"")).append('"');
      text.append(values.size() % 3 == 0 ? '\n' : ',');
    }
    assertThat(read(csv(text.toString(), "")).collectAsList())
        .flatMap(row -> List.of(row.getString(0), row.getString(1), row.getString(2)))
        .isEqualTo(values);
  }
}
