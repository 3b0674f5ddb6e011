package projectionbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static projectionbench.harness.cli.HarnessProcess.QUICK_JVM;
import static projectionbench.harness.cli.HarnessProcess.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.StoredRun;

/** Real forks on real Spark that hang, overflow, run out of memory, die and are killed. */
class FaultsTest {
  private static final String RIGHT = "run --workload faults --strategy right " + QUICK_JVM;

  @TempDir Path home;

  @Test
  void everyFailureIsARowAndTheRunGoesOn() throws IOException {
    Cli check =
        run("check --workload faults --param rows=10,20,40 --timeout 3s --heap 512m " + QUICK_JVM);
    assertThat(check.output())
        .contains(
            "faults/wrong rows=10: wrong-result",
            "faults/hangs rows=20: timeout",
            "faults/hangs rows=40: skipped: timeout at rows=20",
            "faults/overflows rows=20: stack-overflow",
            "faults/hoards rows=20: out-of-memory",
            "faults/dies rows=20: failed: the JVM ended with status 137",
            "faults/lacks-api: unsupported",
            ": 7 ok, ");
    assertThat(check.status()).isEqualTo(1);
    assertNothingLeftBehind();
  }

  @Test
  void aFailedCallLeavesNoStateForTheNextSize() throws IOException {
    Cli check = run("check --workload faults --strategy wrong --param rows=10,50 " + QUICK_JVM);
    assertThat(check.output()).contains(": 1 ok, 1 wrong-result");
  }

  @Test
  void aKilledHarnessLeavesNoForkAndResumes() throws IOException {
    Path out = home.resolve("my runs/r\u00e9sultat");
    String command = RIGHT + " --param rows=10,20,30 --forks 2 --conf spark.db.pass=hunter2 --out";
    try (HarnessProcess harness = new HarnessProcess(home, List.of(), command, out, "--verbose")) {
      await(() -> Files.exists(out.resolve("run.json")));
      assertThat(run(command, out).output()).contains("in use by another run");
      await(() -> harness.output().contains("[3/6,"));
      // A child that is still the JDK's spawn helper has no watchdog yet.
      await(() ->
          harness
              .process
              .descendants()
              .anyMatch(fork ->
                  fork.info().commandLine().orElse("").contains("-XX:+ExitOnOutOfMemoryError")));
      List<ProcessHandle> forks = harness.process.descendants().toList();
      harness.process.destroyForcibly();
      assertThat(forks).isNotEmpty();
      await(() -> forks.stream().noneMatch(fork -> fork.info().command().isPresent()));
    }
    assertNothingLeftBehind();
    List<Observation> before = StoredRun.read(out).observations();
    assertThat(before).hasSize(3);

    Cli resumed = run(command, out);
    assertThat(resumed.status()).as(resumed.output()).isZero();
    assertThat(resumed.output())
        .contains("Resuming", "left]", "Report: ")
        .doesNotContain("WARN", "\r");
    assertThat(StoredRun.read(out).observations()).hasSize(6).containsAll(before);
    try (Stream<Path> files = Files.walk(out)) {
      assertThat(files.filter(file -> file.toString().matches(".*\\.(json|csv|html|md|svg)")))
          .hasSizeGreaterThan(6)
          .allSatisfy(
              file -> assertThat(file).content().doesNotContain("hunter2", home.toString()));
    }
    assertThat(run(RIGHT + " --param rows=3 --out", out).output())
        .contains("holds a run with different");
  }

  @Test
  @Tag("slow")
  void aForkKilledInTheBlocksIsReplacedAndTheOtherRuntimeGoesOn() throws IOException {
    Path out = home.resolve("run");
    String command =
        RIGHT + " --param rows=1,2,3,4,5,6,7,8 --forks 1 --variant a: --variant b: --verbose --out";
    try (HarnessProcess harness = new HarnessProcess(home, List.of(), command, out)) {
      await(() -> harness.output().split("warming up", -1).length == 3);
      await(() -> harness.output().replaceFirst("(?s).*warming up", "").contains("faults/right"));
      List<ProcessHandle> forks = harness.process.descendants().toList();
      assertThat(forks).hasSize(2);
      forks.get(0).destroyForcibly();
      assertThat(harness.outcome().status()).as(harness.output()).isZero();
    }
    assertThat(StoredRun.read(out).observations())
        .hasSize(16)
        .allMatch(seen -> seen.facts() != null && seen.timings().size() > 5);
    assertNothingLeftBehind();
  }

  @Test
  void aWrongAnswerEndsARunWithStatusOneAndNoTime() throws IOException {
    Path out = home.resolve("run");
    Cli wrong = run("run --workload faults --strategy wrong --cold " + QUICK_JVM + " --out", out);
    assertThat(wrong.status()).isEqualTo(1);
    assertThat(out.resolve("summary.csv")).content().contains("faults,wrong,,,10,wrong-result,,");
  }

  @Test
  @Tag("slow")
  void aForkKilledFromOutsideIsReplacedWhileAnotherRunWaits() throws IOException {
    Path out = home.resolve("run");
    String command = RIGHT + " --cold --forks 1 --out";
    try (HarnessProcess first = new HarnessProcess(home, List.of(), command, out)) {
      await(() -> first.output().contains("left]"));
      try (HarnessProcess second =
          new HarnessProcess(home, List.of(), command, home.resolve("other"))) {
        await(() -> !StoredRun.read(out).manifest().learned().environments().isEmpty());
        await(() -> second.output().contains("Waiting for another run"));
        first.process.descendants().forEach(ProcessHandle::destroyForcibly);
        assertThat(first.outcome().status()).as(first.output()).isZero();
        assertThat(second.outcome().status()).isZero();
      }
    }
    assertThat(StoredRun.read(out).observations())
        .singleElement()
        .matches(seen -> seen.facts() != null);
  }

  @Test
  @Tag("slow")
  @EnabledOnOs(OS.LINUX)
  void aFullDiskStopsTheRunAndLosesNothing() throws IOException {
    Path out = home.resolve("run");
    Path samples = out.resolve("samples.csv");
    String command = RIGHT + " --cold --forks 2 --out";
    try (HarnessProcess harness = new HarnessProcess(home, List.of(), command, out)) {
      await(() ->
          Files.exists(out.resolve("run.json")) && !StoredRun.read(out).observations().isEmpty());
      Files.move(samples, home.resolve("kept"));
      Files.createSymbolicLink(samples, Path.of("/dev/full"));
      assertThat(harness.outcome().status()).isEqualTo(3);
      assertThat(harness.output()).contains("cannot write", "samples.csv").doesNotContain("\tat ");
    }
    Files.delete(samples);
    Files.move(home.resolve("kept"), samples);
    assertThat(run(command, out).status()).isZero();
    assertThat(StoredRun.read(out).observations())
        .extracting(Observation::round)
        .containsExactly(1, 2);
  }

  @Test
  @Tag("slow")
  void anIsolatedCellIsMeasuredAndCheckedInAJmhFork() throws IOException {
    Path out = home.resolve("run");
    assertThat(run(RIGHT + " --isolate --forks 1 --out", out).status()).isZero();
    Observation seen = StoredRun.read(out).observations().get(0);
    assertThat(seen.timings()).hasSize(5);
    assertThat(seen.facts()).isNotNull();
    assertNothingLeftBehind();
  }

  private void assertNothingLeftBehind() {
    assertThat(home.resolve("work")).isEmptyDirectory();
    assertThat(home.resolve("tmp").toFile().list()).allMatch(name -> name.endsWith(".lock"));
  }

  private Cli run(String words, Object... more) throws IOException {
    return HarnessProcess.run(home, List.of(), words, more);
  }
}
