package projectionbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import projectionbench.harness.input.PipelineFile;
import tools.jackson.databind.json.JsonMapper;

/** Reports on records that are written here, as the recorder would write them. */
class WatchReportTest {
  @TempDir Path home;

  private final List<String> events = new ArrayList<>();
  private String file = "job.py";
  private long now;
  private long lastId;

  private void event(String type, Object... fields) {
    Map<Object, Object> event = new HashMap<>(Map.of("type", type));
    for (int i = 0; i < fields.length; i += 2) {
      event.put(fields[i], fields[i + 1]);
    }
    events.add(JsonMapper.shared().valueToTree(event).toString());
  }

  /** Something that begins now, on a line of the job. Returns its id. */
  private long span(String type, int line, String operation, long millis, Object... fields) {
    List<Object> all = new ArrayList<>(List.of("file", file, "line", line, "operation", operation));
    all.addAll(List.of("id", ++lastId, "thread", 1, "start", now, "end", now += millis));
    all.addAll(List.of(fields));
    event(type, all.toArray());
    return lastId;
  }

  /** 100 calls that take 1 to 100 ms. Each reads the column that was made so many calls before. */
  private void chain(int distance) {
    long frame = span("analysis", 1, "range", 10);
    for (int i = 0; i < 100; i++) {
      // A frame that branches off must not end the chain.
      span("analysis", 9, "select", 0, "step", true, "parents", List.of(frame));
      frame = span("analysis", 5, "withColumn", i + 1, "step", true, "parents", List.of(frame));
      String read = i < distance ? "id" : "c" + (i - distance);
      event(
          "step",
          "id",
          frame,
          "schema",
          i == 0 ? "id bigint" : "",
          "column",
          "c" + i,
          "expr",
          read + " + 1",
          "reads",
          List.of(read),
          "writes",
          List.of("c" + i),
          "replaced",
          i == 3 ? List.of("a UDF") : List.of());
    }
  }

  private Path save(String name, long wall) throws IOException {
    event("driver", "format", 1, "spark", "4.3.0", "masked", true, "start", 0);
    event("status", "end", wall, "exited", true);
    Path folder = Files.createDirectories(home.resolve(name));
    Files.write(folder.resolve("driver-1.jsonl"), events);
    events.clear();
    now = 0;
    return folder;
  }

  private static String report(Path folder) {
    Cli report = Cli.run("report", folder);
    assertThat(report.status()).as(report.output()).isZero();
    return report.output().replaceAll("\\s+", " ");
  }

  @Test
  void aChainGetsItsTimeAFixAnEstimateAndAPipeline() throws IOException {
    chain(100);
    Path folder = save("job", 10_000);
    assertThat(report(folder))
        .contains("Planning took 5.1 s of 10 s (51%).", "1. job.py:5 A chain of 100 calls")
        .contains("call withColumns once", "Estimated saving: about 4.9 s")
        .contains("Not captured: a UDF at job.py:5");
    assertThat(Files.readAllLines(folder.resolve("lines.csv")).get(1))
        .isEqualTo("job.py,5,withColumn,100,5050,5050,0,0,0");
    assertThat(PipelineFile.read(folder.resolve("chain-1.pipeline.yaml")).steps).hasSize(100);
  }

  @Test
  void theEstimateShrinksAsStepsReadEachOther() throws IOException {
    chain(4);
    assertThat(report(save("layers", 10_000))).contains("projectionbench.chain(", "about 3.7 s");
    chain(1);
    assertThat(report(save("serial", 10_000))).contains("few can be merged", "about 0 ms");
  }

  @Test
  void theSameChainInALongJobIsHealthyInOneLine() throws IOException {
    chain(100);
    assertThat(Cli.run("report", save("job", 1_000_000)).output().lines())
        .hasSize(2)
        .first()
        .isEqualTo("Healthy. Planning took 5.1 s of 1,000 s (<1%), and no line is worth changing.");
  }

  @Test
  void threadsThatPlanAtOnceCountOnceInTheShare() throws IOException {
    for (int thread = 0; thread < 8; thread++) {
      now = 0;
      for (int i = 0; i < 10; i++) {
        span("analysis", 3, "join", 400, "thread", thread);
      }
    }
    assertThat(report(save("job", 5000)))
        .contains("Planning took 4 s of 5 s (80%)", "job.py:3 join 80 32 s", "part of that 4 s");
  }

  @Test
  void aNestedPhaseAndTheTasksOfASchemaInferenceAreNotCountedTwice() throws IOException {
    span("analysis", 1, "sql", 100);
    now = 20;
    span("analysis", 2, "table", 30);
    now = 100;
    span("analysis", 3, "csv", 9000);
    event("tasks", "start", 150, "end", 9050);
    Path folder = save("job", 10_000);
    assertThat(report(folder)).contains("Healthy. Planning took 200 ms");
    assertThat(folder.resolve("lines.csv"))
        .content()
        .contains("job.py,1,sql,1,70,", "job.py,2,table,1,30,", "job.py,3,csv,1,100,");
  }

  @Test
  void unionsInPairsAreNoUnionLoop() throws IOException {
    for (int inputs = 2; inputs <= 64; inputs++) {
      span("analysis", 4, "union", 2L * inputs, "unionInputs", inputs);
    }
    assertThat(report(save("loop", 10_000))).contains("A loop unites 64 frames");
    for (int inputs = 2; inputs <= 64; inputs *= 2) {
      for (int i = 0; i < 64 / inputs; i++) {
        span("analysis", 4, "union", 4L * inputs, "unionInputs", inputs);
      }
    }
    assertThat(report(save("pairs", 10_000)))
        .contains("planned 63 times")
        .doesNotContain("A loop unites");
  }

  @Test
  void theTrapsOfActionsHaveTheirTimeButNoEstimate() throws IOException {
    long pivot = span("analysis", 2, "agg", 10, "slowPivotColumns", 300);
    long filtered = span("analysis", 3, "filter", 10, "parents", List.of(pivot));
    span("action", 4, "save", 5000, "parents", List.of(filtered));
    span("action", 5, "save", 4000, "copied", "a UDF", "written", 1, "planned", 5);
    span("action", 6, "save", 3000, "expressions", 9000, "distinctExpressions", 40);
    span("action", 7, "save", 2000, "fallback", true);
    span("action", 8, "save", 9000, "expressions", 9000, "distinctExpressions", 8000);
    long frame = 0;
    for (int i = 0; i < 3; i++) {
      frame = span("analysis", 10, "withColumn", 100, "step", true, "parents", List.of(frame));
      event("step", "id", frame, "overwritesStruct", true);
    }
    long optimization = span("optimization", 11, "save", 1200);
    span("action", 11, "save", 9000, "parents", List.of(frame), "optimization", optimization);
    assertThat(report(save("job", 40_000)))
        .containsSubsequence(
            "1. job.py:2 This pivot", "part of that 5 s",
            "2. job.py:5 The optimizer turned 1 call of a UDF into 5", "part of that 4 s",
            "3. job.py:6 The plan has 9,000 expressions", "part of that 3 s",
            "4. job.py:7 Whole-stage code failed", "part of that 2 s",
            "5. job.py:10 Struct columns are overwritten 3 times", "part of that 1.5 s")
        .doesNotContain("more in the report");
  }

  @Test
  void aKilledDriverKeepsWhatItHadAndIsNotCalledHealthy() throws IOException {
    span("analysis", 1, "range", 300);
    Path record = save("job", 9000).resolve("driver-1.jsonl");
    String whole = Files.readString(record);
    Files.writeString(record, whole.substring(0, whole.length() - 9));
    assertThat(report(record.getParent()))
        .contains("Planning took 300 ms", "was killed")
        .doesNotContain("Healthy");

    Files.writeString(record, "{torn\n" + whole);
    assertThat(Cli.run("report", record.getParent()).output()).contains("is damaged at line 1");
  }

  @Test
  void planningWithoutLinesIsNotCalledHealthy() throws IOException {
    file = "";
    chain(100);
    assertThat(report(save("job", 10_000))).contains("has no line").doesNotContain("Healthy");
  }

  @Test
  void aFileNameKeepsItsAccentsButNotItsControlCharacters() throws IOException {
    file = "tâche\u001b.py";
    chain(100);
    assertThat(report(save("job", 10_000))).contains("tâche?.py:5");
  }

  @Test
  void aLoopOnTheLibrarysChainIsNotToldToUseTheLibraryOrToCheckpoint() throws IOException {
    long frame = span("analysis", 1, "range", 10);
    for (int i = 0; i < 100; i++) {
      frame = span("analysis", 5, "chain.withColumn", 50, "step", true, "parents", List.of(frame));
    }
    assertThat(report(save("job", 10_000)))
        .contains("The library analysed 100 steps")
        .doesNotContain("localCheckpoint", "A chain of");
  }

  @Test
  void namesStayTextAndTheUsersFilesAreKept() throws IOException {
    file = "=<script>\nsteps: x.py";
    chain(100);
    Path folder = save("job", 10_000);
    report(folder);
    assertThat(Jsoup.parse(folder.resolve("index.html")).select("script")).isEmpty();
    assertThat(folder.resolve("lines.csv")).content().contains("'=<script> steps");
    Path pipeline = folder.resolve("chain-1.pipeline.yaml");
    assertThat(PipelineFile.read(pipeline).steps).hasSize(100);

    Files.writeString(pipeline, "edited");
    report(folder);
    assertThat(pipeline).hasContent("edited");
    Files.writeString(folder.resolve("lines.csv"), "mine");
    assertThat(Cli.run("report", folder).status()).isEqualTo(2);
    assertThat(folder.resolve("lines.csv")).hasContent("mine");
  }

  @Test
  void compareMatchesMovedLinesAndGivesNoVerdict() throws IOException {
    chain(100);
    Path before = save("before", 10_000);
    span("analysis", 8, "withColumn", 50);
    Path after = save("after", 5000);
    assertThat(Cli.run("compare", before, after, "--out", home.resolve("both")).output())
        .contains("Planning went from 5.1 s to 50 ms", "One run of each is no proof")
        .containsPattern("job.py +withColumn +100 to 1 +5.1 s +50 ms +-5 s");
    assertThat(home.resolve("both/index.html")).content().contains("no proof");
    assertThat(Cli.run("compare --fail-on-regression", before, after).status()).isEqualTo(2);
    assertThat(Cli.run("compare", before).status()).isEqualTo(2);
  }
}
