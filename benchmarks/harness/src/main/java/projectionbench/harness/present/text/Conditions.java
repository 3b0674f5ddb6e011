package projectionbench.harness.present.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.store.Environment;
import projectionbench.harness.store.Manifest;

/** Where and how a run was measured, and the command that repeats it. */
public record Conditions(String title, String command, List<Table> tables) {
  public static Conditions of(Analysis run) {
    Manifest manifest = run.manifest();
    Method method = run.plan().method();
    Map<String, String> rows = new LinkedHashMap<>();
    rows.put("Started", Text.moment(manifest.started()));
    rows.put("Took", Text.duration(1000.0 * manifest.learned().wallSeconds()));
    rows.put("Machine", manifest.machine().toString());
    new TreeMap<>(manifest.shardMachines())
        .forEach((workload, machine) -> rows.put("Machine of " + workload, machine.toString()));
    rows.put("Method", Text.count(method.forks(), "fork") + ", " + Captions.method(method));
    rows.put("Seed", Long.toString(manifest.seed()));
    rows.put("Shard", run.plan().shard());
    rows.remove("Shard", "");
    List<Table> tables = new ArrayList<>(List.of(table("The run", rows)));
    for (RuntimeId runtime : run.plan().runtimeIds()) {
      manifest.environment(runtime).ifPresent(jvm -> tables.add(runtime(runtime, jvm)));
    }
    return new Conditions(
        run.plan().suite() + ", " + Text.moment(manifest.started()), manifest.command(), tables);
  }

  private static Table runtime(RuntimeId runtime, Environment jvm) {
    Map<String, String> rows = new LinkedHashMap<>();
    rows.put("Spark", jvm.spark() + ", Scala " + jvm.scala());
    rows.put("JDK", jvm.jdk() + ", " + jvm.vm());
    rows.put("Heap", jvm.heapMb() + " MB");
    rows.put("JVM flags", String.join(" ", jvm.jvmFlags()));
    rows.putAll(new TreeMap<>(jvm.settings()));
    return table("Spark " + runtime, rows);
  }

  private static Table table(String title, Map<String, String> values) {
    var rows = values.entrySet().stream().map(it -> Table.Row.of(it.getKey(), it.getValue()));
    return Table.of(title, "what|value", rows);
  }
}
