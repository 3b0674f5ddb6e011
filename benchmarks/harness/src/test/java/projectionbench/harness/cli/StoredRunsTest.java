package projectionbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static projectionbench.harness.Runs.cell;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import projectionbench.harness.Runs;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Workload;
import projectionbench.harness.store.Machine;
import projectionbench.harness.store.Manifest;
import projectionbench.harness.store.StoredRun;

/** The commands that read run folders and start no Spark. */
class StoredRunsTest {
  @TempDir Path home;

  @Test
  void theGateTripsOnlyPastItsThresholdAndOnItsMetrics() {
    Path before = store("before", 100, 101, 99);
    Path after = store("after", 130, 131, 129);
    assertThat(Cli.run("compare", before, after).status()).isZero();
    assertThat(Cli.run("compare --fail-on-regression", before, after).status()).isEqualTo(1);
    assertThat(Cli.run("compare --fail-on-regression", after, before).status()).isZero();
    assertThat(Cli.run("compare --fail-on-regression --threshold 40%", before, after).status())
        .isZero();
    assertThat(Cli.run("compare --fail-on-regression --gate steady", before, after).status())
        .isZero();
  }

  @Test
  void aComparisonNeverOverwritesARun() {
    Path run = store("run", 1, 2);
    assertThat(Cli.run("compare", run, run, "--out", run).output()).contains("holds other files");
  }

  @Test
  void shardsCoverASuiteOnceAndKeepWorkloadsWhole() {
    List<String> whole = cells("1/1");
    List<String> first = cells("1/2");
    List<String> second = cells("2/2");
    assertThat(first).isNotEmpty().doesNotContainAnyElementsOf(second).isSubsetOf(whole);
    assertThat(second).hasSize(whole.size() - first.size());
    assertThat(first.stream().map(line -> line.split("/", 2)[0]))
        .doesNotContainAnyElementsOf(second.stream().map(line -> line.split("/", 2)[0]).toList());
  }

  @Test
  void reportJoinsAllShardsAndRemembersTheirMachines() {
    Path one = shard("1/2", "left");
    Path two = shard("2/2", "right");
    Path joined = home.resolve("joined");
    assertThat(Cli.run("report", one, one, "--out", joined).output())
        .contains("each of the 2 shards once");
    assertThat(Cli.run("report", two, one, "--out", joined).status()).isZero();
    assertThat(joined.resolve("summary.csv")).content().contains("left,usual", "right,usual");
    assertThat(StoredRun.read(joined).manifest().machineOf("right").cpu()).isEqualTo("right");
  }

  private static List<String> cells(String shard) {
    return Cli.run("run --dry-run --shard", shard)
        .output()
        .lines()
        .filter(line -> line.contains("/") && !line.startsWith("Using JDK"))
        .toList();
  }

  private Path store(String name, double... millis) {
    new Runs().timed(cell("a", "usual", 1), millis).build().write(home.resolve(name));
    return home.resolve(name);
  }

  private Path shard(String shard, String name) {
    Cell model = cell("a", "usual", 1);
    Cell cell = new Cell(model.runtime(), new Case(name, "usual", model.benchCase().params()));
    StoredRun run = new Runs().timed(cell, 5, 6).build();
    Plan plan = run.manifest().plan();
    Workload benchCase = plan.workloads().get(0);
    Workload own =
        new Workload(name, name, "", "", false, benchCase.axes(), benchCase.strategies());
    Plan part =
        new Plan(
            "suite",
            plan.purpose(),
            plan.method(),
            plan.runtimes(),
            List.of(own),
            plan.cases(),
            Map.of(),
            shard,
            "");
    Manifest whole = run.manifest();
    Machine machine = new Machine(name, 2, 8, "Linux");
    Manifest manifest =
        new Manifest(
            whole.format(), whole.started(), "run", 1, machine, Map.of(), part, whole.learned());
    new StoredRun(manifest, run.observations()).write(home.resolve(name));
    return home.resolve(name);
  }
}
