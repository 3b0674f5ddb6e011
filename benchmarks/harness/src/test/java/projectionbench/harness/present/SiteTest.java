package projectionbench.harness.present;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.io.AtomicFiles;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Method;
import projectionbench.harness.present.chart.Chart;
import projectionbench.harness.present.chart.HistoryChart;
import projectionbench.harness.present.site.Site;
import projectionbench.harness.present.text.Captions;
import projectionbench.harness.store.Machine;
import projectionbench.harness.store.Manifest;
import projectionbench.harness.store.Status;
import projectionbench.harness.store.StoredRun;

class SiteTest {
  private static final Machine OTHER = new Machine("Other CPU", 64, 256, "Linux");

  @TempDir Path runs;
  @TempDir Path site;

  private static Synthetic run(int day, double millis) {
    Synthetic run = new Synthetic().workload("job", "select", "columns=10");
    run.started = "2027-01-0" + day + "T10:00:00Z";
    run.noise = 0;
    run.millis = cell -> millis;
    return run;
  }

  private void publish(Synthetic run) throws IOException {
    Site.publish(List.of(run.save(Files.createTempDirectory(runs, "run"))), site, false);
  }

  private Path machine(String cpu) throws IOException {
    String link =
        Outputs.page(site)
            .select("section:has(h2:contains(" + cpu + ")) a[href^=machines]")
            .attr("href");
    return site.resolve(link).getParent();
  }

  @Test
  void historyGrowsAndHoldsOnlyRunsOfTheSameMachineAndMethod() throws IOException {
    Synthetic elsewhere = run(4, 7);
    elsewhere.machine = OTHER;
    Synthetic cold = run(1, 900);
    cold.mode = Method.Mode.COLD;
    for (Synthetic run : List.of(run(3, 120), run(2, 100), elsewhere, cold)) {
      publish(run);
    }

    Path ours = machine("Example CPU");
    assertThat(Outputs.page(site).select("tbody tr")).hasSize(4);
    assertThat(Outputs.page(ours).select("figure details p").text())
        .isEqualTo("select: 100 ms at 2027-01-02, 120 ms at 2027-01-03.");
    assertThat(ours.resolve("latest/phases-job.svg")).content().contains("120 ms");
    assertThat(machine("Other CPU").resolve("latest/phases-job.svg"))
        .content()
        .contains("of its 7 ms");
    assertThat(Outputs.brokenLinks(site)).isEmpty();
    assertThat(Outputs.brokenLinks(ours)).isEmpty();
  }

  @Test
  void cardsRunsAndStableChartsLinkToEachOther() throws IOException {
    publish(run(1, 50).workload("older", "select", "columns=10"));
    publish(run(2, 60));
    Document index = Outputs.page(site);
    Element card = index.select("article:has(h3:contains(older))").first();
    Element row = index.select("tbody tr").last();
    String report = row.select("td:first-child a").attr("href");
    String machine = site.relativize(machine("Example CPU")) + "/index.html";

    assertThat(card.select("a").eachAttr("href"))
        .containsExactly(report + "#workload-older", machine + "#latest-older");
    assertThat(row.select("a[href^='#']").eachAttr("href")).containsExactly("#" + card.id());
    Path run = site.resolve(report).getParent();
    assertThat(Outputs.page(run).select("a[href^='../']").eachAttr("href"))
        .contains("../../index.html", "../../" + machine + "#latest-older");
    assertThat(
            Outputs.page(machine("Example CPU")).select("#latest-older + div a").eachAttr("href"))
        .contains("latest/phases-older.svg", "../../" + report + "#phases-older");
    for (Path page : List.of(site, run, machine("Example CPU"))) {
      assertThat(Outputs.brokenLinks(page)).isEmpty();
    }
  }

  @Test
  void aShardsWorkloadIsFiledUnderTheMachineThatRanIt() throws IOException {
    Synthetic joined = run(1, 50).workload("away", "select", "columns=10");
    joined.shardMachines = Map.of("away", OTHER);
    publish(joined);

    assertThat(Outputs.checksums(machine("Other CPU").resolve("latest")).keySet())
        .isNotEmpty()
        .allMatch(name -> name.contains("away"));
    assertThat(machine("Example CPU").resolve("latest/phases-away.svg")).doesNotExist();
  }

  @Test
  void publishingAgainChangesNothingAndOtherFilesAreNeverCopied() throws IOException {
    Path run = run(1, 50).save(runs);
    AtomicFiles.replace(run.resolve("logs/fork.log"), "private");
    AtomicFiles.replace(run.resolve("charts/private.svg"), "private");
    Site.publish(List.of(run), site, false);
    Map<String, String> first = Outputs.checksums(site);
    Site.publish(List.of(run), site, false);

    assertThat(Outputs.checksums(site))
        .isEqualTo(first)
        .doesNotContainValue(DigestUtils.sha256Hex("private"));
  }

  @Test
  void aTruncatedCopyNeverReplacesTheWholeRun() throws IOException {
    Path run = run(1, 50).save(runs);
    Site.publish(List.of(run), site, false);
    Map<String, String> whole = Outputs.checksums(site);
    String samples = Files.readString(run.resolve("samples.csv"));
    Files.writeString(run.resolve("samples.csv"), samples.substring(0, samples.length() - 20));

    assertThatThrownBy(() -> Site.publish(List.of(run), site, false))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("lacks results");
    assertThat(Outputs.checksums(site)).isEqualTo(whole);
  }

  @Test
  void aRunWhoseForksWereRaisedKeepsItsAddressAndIsListedOnce() throws IOException {
    Synthetic run = run(1, 50);
    publish(run);
    String address = Outputs.page(site).select("tbody td:first-child a").attr("href");
    run.forks = 5;
    Path raised = edited(run, "run quick", "run quick --forks 5");
    Site.publish(List.of(raised), site, false);

    assertThat(Outputs.page(site).select("tbody td:first-child a").eachAttr("href"))
        .containsExactly(address);
    assertThat(StoredRun.read(site.resolve(address).getParent()).observations()).hasSize(5);

    // As a site that lists the run twice has it.
    run(1, 50).save(site.resolve("runs/shorter-copy"));
    publish(run(2, 50));
    assertThat(Outputs.page(site).select("tbody td:first-child a").eachAttr("href"))
        .hasSize(2)
        .contains(address);
  }

  @Test
  void twoRunsThatStartedTogetherWithOneSeedAreBothKept() throws IOException {
    publish(run(1, 50).on("3.5.10"));
    publish(run(1, 60).on("4.3.0"));

    assertThat(Outputs.page(site).select("tbody tr")).hasSize(2);
  }

  @Test
  void aFormat1RunStaysOneAndLosesItsPrivateSettingsEvenOnTheSite() throws IOException {
    Synthetic run = run(1, 50).workload("broken", "select", "columns=10");
    run.userText = "acme";
    run.status = cell -> cell.benchCase().workload().equals("broken") ? Status.FAILED : Status.OK;
    Path old =
        edited(
            run,
            "\"format\" : " + Manifest.FORMAT,
            "\"format\" : 1",
            "run quick",
            "run quick --conf spark.acme.server=10.1.2.3",
            "spark.sql.example",
            "spark.acme.server",
            "-Xmx2g",
            "-Dacme=1",
            "\"unknownSettings\" : [ ]",
            "\"unknownSettings\" : [ \"spark.sql.acme\" ]");
    Site.publish(List.of(old), site, false);

    assertThat(filesThatHold("acme")).isEmpty();
    Path published =
        site.resolve(Outputs.page(site).select("tbody td:first-child a").attr("href")).getParent();
    assertThat(StoredRun.read(published).manifest().format()).isOne();
    assertThat(Outputs.page(site).select(".caution").text()).contains(Captions.FORMAT_1);

    FileUtils.copyDirectory(old.toFile(), published.toFile());
    publish(run(2, 50));
    assertThat(filesThatHold("acme")).isEmpty();
  }

  @Test
  void aPipelinesPlansRewritesAndErrorsArePublishedOnlyWhenAsked() throws IOException {
    Synthetic run = new Synthetic().workload("pipeline", "select sql", "steps=1 rows=10");
    run.status = cell -> cell.benchCase().strategy().equals("sql") ? Status.UNSUPPORTED : Status.OK;
    Path folder = edited(run, "Project [", "Project [salary", "# select", "# salary");
    Path samples = folder.resolve("samples.csv");
    Files.writeString(
        samples,
        Files.readString(samples)
            .replace(",text,", ",salary,")
            .replace(",answer,,,,", ",answer,,,salary_rank,"));

    assertThat(Site.publish(List.of(folder), site, true)).isEmpty();
    assertThat(filesThatHold("salary")).contains("rewrite.py", "run.json", "samples.csv");
    assertThat(filesThatHold("salary_rank")).contains("summary.csv");
    assertThat(Site.publish(List.of(folder), site, false)).containsExactly(folder);
    assertThat(filesThatHold("salary")).isEmpty();
  }

  @Test
  void eachFormatHasItsOwnHistory() {
    List<Analysis> newestFirst = new ArrayList<>();
    for (int day = 4; day >= 1; day--) {
      StoredRun run = run(day, 100 * day).stored();
      Manifest it = run.manifest();
      Manifest manifest =
          new Manifest(
              day > 2 ? 2 : 1,
              it.started(),
              it.command(),
              it.seed(),
              it.machine(),
              it.shardMachines(),
              it.plan(),
              it.learned());
      newestFirst.add(Analysis.of(new StoredRun(manifest, run.observations())));
    }
    List<Slice> slices = newestFirst.stream().flatMap(run -> Slice.featured(run).stream()).toList();

    assertThat(HistoryChart.of(slices, newestFirst))
        .extracting(Chart::name, Chart::title, it -> it.caption().contains(Captions.FORMAT_1))
        .containsExactly(
            tuple("history-job", "select took 300 ms to 400 ms over 2 runs", false),
            tuple("history-job-format-1", "select took 100 ms to 200 ms over 2 runs", true));
  }

  /** Saves the run, and replaces each text in its run.json by the next. */
  private Path edited(Synthetic run, String... texts) throws IOException {
    Path file = run.save(Files.createTempDirectory(runs, "run")).resolve("run.json");
    String json = Files.readString(file);
    for (int i = 0; i < texts.length; i += 2) {
      assertThat(json).contains(texts[i]);
      json = json.replace(texts[i], texts[i + 1]);
    }
    return Files.writeString(file, json).getParent();
  }

  private List<String> filesThatHold(String text) throws IOException {
    List<String> names = new ArrayList<>();
    for (File file : FileUtils.listFiles(site.toFile(), null, true)) {
      if (Files.readString(file.toPath(), ISO_8859_1).contains(text)) {
        names.add(file.getName());
      }
    }
    return names;
  }

  @Test
  void aFolderOfOtherThingsIsRefusedUntouched() throws IOException {
    Path page = Files.writeString(site.resolve("index.html"), "mine");

    assertThatThrownBy(() -> publish(run(1, 50))).isInstanceOf(BadInput.class);
    assertThatThrownBy(() -> Site.publish(List.of(run(1, 50).save(runs)), page, false))
        .isInstanceOf(BadInput.class);
    assertThat(Outputs.checksums(site)).containsOnlyKeys("index.html");
    assertThat(page).hasContent("mine");
  }

  @Test
  void aBadRunStopsEverythingBeforeAnythingIsWritten() {
    assertThatThrownBy(() ->
            Site.publish(List.of(run(1, 50).save(runs), runs.resolve("missing")), site, false))
        .isInstanceOf(BadInput.class);
    assertThat(site).isEmptyDirectory();
  }
}
