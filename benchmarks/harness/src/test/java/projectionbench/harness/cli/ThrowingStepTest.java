package projectionbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static projectionbench.harness.cli.HarnessProcess.QUICK_JVM;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.StoredRun;

/** A step that throws on the user's data is the step's failure, and not a strategy's. */
class ThrowingStepTest {
  @TempDir Path home;

  @BeforeEach
  void writePipeline() throws IOException {
    Files.writeString(home.resolve("in.csv"), "amount\n12\nconfidential\n");
    Files.writeString(
        home.resolve("p.yaml"),
        """
        input: {path: in.csv}
        steps:
          - {column: size, expr: "length(amount)"}
          - {column: amount, expr: "int(amount)"}
        """);
  }

  private Cli run(String options) {
    return Cli.run(
        "run --strategy select --forks 1 " + options + QUICK_JVM + " --pipeline",
        home.resolve("p.yaml"),
        "--out",
        home.resolve("run"));
  }

  @Test
  void onEveryRuntimeItIsAMistakeAndNothingIsMeasured() {
    Cli run = run("");
    assertThat(run.output())
        .contains("step 2 (line 4) throws on this data: [CAST_INVALID_INPUT]", "confidential");
    assertThat(run.status()).isEqualTo(2);
    assertThat(home.resolve("run")).doesNotExist();
  }

  @Test
  @Tag("slow")
  void aStepWhoseValuesDifferBetweenRuntimesIsNamed() throws IOException {
    Files.writeString(
        home.resolve("p.yaml"),
        """
        input: {schema: a int, rows: 10}
        steps:
          - {drop: absent}
          - {column: b, expr: "a + 1"}
          - {column: c, expr: "hour(timestamp_seconds(a))"}
          - {column: d, expr: "c + b"}
        """);
    Cli run = run("--variant utc: --variant tokyo:spark.sql.session.timeZone=Asia/Tokyo ");
    assertThat(run.output())
        .contains("note: step 1 (line 3): there is no column `absent`", "first at step 3 (line 5)");
  }

  @Test
  @Tag("slow")
  void onOneRuntimeItIsStoredWithoutTheValue() {
    Cli run = run("--variant strict: --variant lax:spark.sql.ansi.enabled=false ");
    assertThat(run.status()).as(run.output()).isZero();
    assertThat(StoredRun.read(home.resolve("run")).observations())
        .filteredOn(seen -> seen.status().isFailure())
        .map(Observation::message)
        .singleElement()
        .asString()
        .startsWith("step 2 (line 4) throws on this data: ")
        .contains("[CAST_INVALID_INPUT]")
        .doesNotContain("confidential");
  }
}
