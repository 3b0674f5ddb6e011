package projectionbench.harness.present;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import javax.imageio.ImageIO;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.Gate;
import projectionbench.harness.analyse.Pair;
import projectionbench.harness.analyse.Side;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.model.Workload;
import projectionbench.harness.present.chart.Chart;
import projectionbench.harness.present.chart.ChartFolder;
import projectionbench.harness.present.draw.Picture;
import projectionbench.harness.present.export.JmhJson;
import projectionbench.harness.store.Machine;
import projectionbench.harness.store.Profiles;
import projectionbench.harness.store.Status;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ReportTest {
  @TempDir Path folder;

  private final Synthetic run = Synthetic.small();

  @Test
  void csvFilesStartWithTheirFixedColumnsAndHoldTheTrueValues() throws IOException {
    run.on("3.5.10", "4.3.0").noise = 0;
    run.status =
        cell ->
            cell.toString().equals("4.3.0 add-columns/select columns=10")
                ? Status.FAILED
                : Status.OK;
    Outputs.report(run, folder);

    assertThat(folder.resolve("summary.csv"))
        .content()
        .startsWith(
            "spark,variant,workload,strategy,columns,depth,rows,status,time_ms,ci_low_ms,ci_high_ms,"
                + "forks,build_ms,optimize_ms,plan_ms,execute_ms,alloc_bytes,")
        .contains(
            "4.3.0,,add-columns,with-column,100,,,ok,420,",
            "4.3.0,,add-columns,select,10,,,failed,,,,");
    assertThat(folder.resolve("scaling.csv"))
        .content()
        .startsWith(
            "spark,variant,workload,strategy,axis,model,exponent,exponent_low,exponent_high,");
    assertThat(
            Double.parseDouble(Outputs.csv(folder.resolve("scaling.csv")).get(0).get("exponent")))
        .isCloseTo(2, within(0.01));
    assertThat(folder.resolve("comparison.csv"))
        .content()
        .startsWith(
            "baseline,candidate,workload,strategy,columns,depth,rows,ratio,ratio_low,ratio_high,verdict,")
        .containsSubsequence(
            "select,10,,,,,,broke", "3.5.10,4.3.0,add-columns,with-column,400,,,0.50078,");
    assertThat(Outputs.page(folder).select("#cell-table tbody tr").first().text())
        .contains("broke");
    assertThat(Outputs.brokenLinks(folder)).isEmpty();
  }

  @Test
  void jmhJsonHasWhatItsReadersUseAndKeepsRuntimesApart() throws IOException {
    run.runtimes = List.of(new RuntimeId("4.3.0", ""), new RuntimeId("4.3.0", "tuned"));
    Analysis analysis = run.analysis();
    JsonNode all = JsonMapper.shared().readTree(JmhJson.of(analysis));

    assertThat(all.valueStream().map(one -> one.get("benchmark") + " " + one.get("params")))
        .hasSize(16)
        .doesNotHaveDuplicates();
    assertThat(all.findValuesAsString("spark")).containsOnly("4.3.0", "4.3.0+tuned");
    JsonNode first = all.get(0);
    Estimate time = analysis.results().get(0).measured().time();
    assertThat(first.propertyNames()).contains("mode", "threads", "forks", "measurementIterations");
    assertThat(first.at("/primaryMetric/score").asDouble()).isCloseTo(time.value(), within(1e-3));
    assertThat(first.at("/primaryMetric/scoreConfidence/0").asDouble())
        .isCloseTo(time.low(), within(1e-3));
    assertThat(first.at("/primaryMetric/scoreUnit").asString()).isEqualTo("ms/op");
    assertThat(first.at("/primaryMetric/rawData")).hasSize(3).allMatch(fork -> fork.size() == 2);
    assertThat(first.at("/secondaryMetrics/alloc/scoreUnit").asString()).isEqualTo("B/op");
  }

  @Test
  void everyKindOfChartIsAValidSvgAndASmallPng() throws Exception {
    Synthetic wide =
        new Synthetic()
            .workload(
                "grid",
                "with-column select a b c d e f g h i " + "long-".repeat(40),
                Synthetic.sweep("columns=%s depth=1", 10, 100, 2000),
                "columns=100 depth=5")
            .workload("lone", "select", "columns=10")
            .on("3.4.4", "3.5.10", "4.3.0");
    Map<String, Chart> kinds = new TreeMap<>();
    Outputs.charts(wide)
        .forEach((name, chart) -> kinds.put(StringUtils.substringBefore(name, "-"), chart));
    wide.purpose = Plan.Purpose.LIMITS;
    kinds.put("limits", Outputs.charts(wide).get("limits-grid-columns"));

    assertThat(kinds)
        .containsOnlyKeys(
            "scaling",
            "speedup",
            "heatmap",
            "phases",
            "allocation",
            "ratios",
            "means",
            "versions",
            "trend",
            "limits");
    for (ChartFolder.Drawn drawn : new ChartFolder(folder).draw(List.copyOf(kinds.values()))) {
      Path svg = folder.resolve(drawn.link() + ".svg");
      File png = folder.resolve(drawn.link() + ".png").toFile();
      assertThat(Outputs.svg(svg).getDocumentElement().getTextContent())
          .contains("projection-bench");
      assertThat(svg).content().doesNotContain("NaN", "Infinity");
      assertThat(ImageIO.read(png).getWidth()).isEqualTo(1600);
      assertThat(png.length()).isLessThan(500L * drawn.height());
    }
  }

  @Test
  void theBytesAreTheSameInAnyLocaleAndTimeZone() throws IOException {
    run.on("3.5.10", "4.3.0");
    Map<String, String> first = Outputs.checksums(Outputs.report(run, folder));
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    try {
      Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
      TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Chatham"));
      assertThat(Outputs.checksums(Outputs.report(run, folder))).isEqualTo(first);
    } finally {
      Locale.setDefault(locale);
      TimeZone.setDefault(zone);
    }
  }

  @Test
  void usersTextStaysText() throws Exception {
    String text = "=1+1 </pre><i id='mine'>$1 & | [a](b) \"q\"\n\u0007";
    run.suite = text;
    run.userText = text;
    run.runtimes = List.of(new RuntimeId("4.3.0", ""), new RuntimeId("4.3.0", "../<i>&'"));
    run.status =
        cell ->
            cell.toString().contains("'") && cell.toString().endsWith("=400")
                ? Status.FAILED
                : Status.OK;
    Outputs.report(run, folder);

    assertThat(Outputs.page(folder).select("i")).isEmpty();
    assertThat(Outputs.page(folder).select("h1").text()).contains("<i id='mine'>$1 &");
    assertThat(Outputs.brokenLinks(folder)).isEmpty();
    for (File svg : FileUtils.listFiles(folder.toFile(), new String[] {"svg"}, true)) {
      assertThat(Outputs.svg(svg.toPath()).getElementsByTagName("i").getLength()).isZero();
    }
    assertThat(folder.resolve("summary.md"))
        .content()
        .contains("\\<i id='mine'\\>\\$1 \\& \\| \\[a\\](b)")
        .doesNotContain("><i");
    assertThat(Outputs.csv(folder.resolve("summary.csv")))
        .filteredOn(row -> row.get("status").equals("failed"))
        .isNotEmpty()
        .allMatch(row -> row.get("message").startsWith("'=1+1"));
  }

  @Test
  void aStrategyWithNoExampleShowsTheSourceOfBothSides() throws IOException {
    Synthetic own =
        new Synthetic()
            .workload("mine", "with-column select", "columns=400")
            .workload("drop-columns", "with-column brand-new", "columns=400")
            .workload("rename-columns", "with-column bulk", "columns=400");
    var cards = Outputs.page(Outputs.report(own, folder)).select(".cards article");

    for (var card : cards.subList(0, 2)) {
      assertThat(card.select(".snippet code").eachText())
          .hasSize(2)
          .allMatch(code -> code.startsWith("for (Step step"));
    }
    assertThat(cards.get(2).select("[data-language] code").eachText())
        .hasSize(6)
        .allMatch(code -> code.matches("(?s).*withColumns?Renamed.*"));
  }

  @Test
  void aRegressionShowsThePlansOfBothSidesAndExplainsASmallChange() throws IOException {
    run.on("3.5.10", "4.3.0").noise = 0.001;
    run.millis =
        cell ->
            cell.toString().equals("4.3.0 add-columns/select columns=50")
                ? 200
                : cell.toString().startsWith("4") ? 105 : 100;
    var page = Outputs.page(Outputs.report(run, folder));

    for (String table : List.of("[aria-label=Regressions]", "#cell-table")) {
      assertThat(page.select(table + " tbody").first().select(".plan").eachText())
          .satisfiesExactly(
              plan -> assertThat(plan).endsWith("3.5.10 add-columns/select columns=50"),
              plan -> assertThat(plan).endsWith("4.3.0 add-columns/select columns=50"));
    }
    assertThat(page.select("#cell-table tbody").last().select(".plan")).hasSize(1);
    assertThat(page.select(".about-verdict").eachText())
        .hasSize(7)
        .allMatch(verdict -> verdict.matches("same: .* under the 10% threshold"));
  }

  @Test
  void staleChartsGoAndOtherFilesStay() throws IOException {
    Outputs.report(new Synthetic().workload("old", "select", "columns=1"), folder);
    Path mine = Files.writeString(folder.resolve("charts/phases-mine.svg"), "mine");
    assertThat(folder.resolve("charts/phases-old.png")).exists();

    Outputs.report(new Synthetic().workload("new", "select", "columns=1"), folder);

    assertThat(Outputs.checksums(folder).keySet())
        .contains("charts/phases-new.png")
        .noneMatch(name -> name.contains("old"));
    assertThat(mine).hasContent("mine");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 10})
  void anUnfinishedRunSaysSo(int cellsReached) throws IOException {
    run.on("3.5.10", "4.0.5", "4.3.0").cellsReached = cellsReached;
    Outputs.report(run, folder);

    assertThat(Outputs.page(folder).select(".caution").text())
        .contains(cellsReached + " of 24 cells");
    assertThat(Outputs.csv(folder.resolve("summary.csv"))).hasSize(cellsReached);
    assertThat(JsonMapper.shared().readTree(folder.resolve("jmh.json").toFile()))
        .hasSize(cellsReached);
    assertThat(Outputs.brokenLinks(folder)).isEmpty();
  }

  @Test
  void aLineThatWasNotMeasuredToTheEndSaysWhereItStops() {
    run.cellsReached = 6;
    Chart scaling = Outputs.charts(run).get("scaling-add-columns-columns");

    assertThat(new Picture("title", "subtitle", "caption", scaling.figure()).svg())
        .contains(">select (to 50)<", ">with-column<");
    assertThat(scaling.title()).matches("At 50 columns, with-column takes .*× as long as select");
  }

  @Test
  void aRunWhereAllFailedStillHasAReport() throws IOException {
    run.status = cell -> Status.OUT_OF_MEMORY;
    Outputs.report(run, folder);

    assertThat(Outputs.page(folder).select("article").text())
        .contains("No strategy worked", "runs out of memory");
    assertThat(folder.resolve("charts/scaling-add-columns-columns.svg"))
        .content()
        .contains("select: out-of-memory");
  }

  @Test
  void aPipelineGetsTheAdvisedRewriteAndLosesItWhenNothingWorks() throws IOException {
    Synthetic pipeline =
        new Synthetic().workload(Workload.PIPELINE, "with-column layered", "columns=400");
    Outputs.report(pipeline, folder);

    assertThat(folder.resolve("rewrite.py")).hasContent("# layered text");
    assertThat(Outputs.page(folder).select(".rewrite code").eachText())
        .containsExactly("// layered text", "# layered text", "/* layered text");
    assertThat(Outputs.brokenLinks(folder)).isEmpty();

    pipeline.status = cell -> Status.WRONG_RESULT;
    assertThat(Outputs.report(pipeline, folder).resolve("rewrite.py")).doesNotExist();
  }

  @Test
  void aComparisonOfTwoRunsWarnsOfDifferentMachinesAndNeverReplacesARunsReport()
      throws IOException {
    Analysis before = run.analysis();
    run.machine = new Machine("Other CPU", 4, 16, "Linux");
    RuntimeId runtime = run.runtimes.get(0);
    var pair =
        new Pair(new Side("monday", before, runtime), new Side("friday", run.analysis(), runtime));
    List<Comparison> comparisons = Comparison.of(List.of(pair), 0.05);
    Report.writeComparison(
        comparisons, Gate.TIME, new Profiles(folder), new Profiles(folder), folder);

    assertThat(Outputs.csv(folder.resolve("comparison.csv"))).hasSize(8);
    assertThat(folder.resolve("summary.md"))
        .content()
        .contains("friday against monday", "different machines");
    assertThat(folder.resolve("charts/ratios-monday-to-friday.svg"))
        .content()
        .contains("The machines differ too.");
    assertThat(Outputs.brokenLinks(folder)).isEmpty();
    assertThatThrownBy(() ->
            Report.writeComparison(
                comparisons,
                Gate.TIME,
                new Profiles(folder),
                new Profiles(folder),
                run.save(folder)))
        .isInstanceOf(BadInput.class);
  }
}
