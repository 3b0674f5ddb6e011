package projectionbench.harness.analyse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.RuntimeId;

/** One runtime of one run, as half of a comparison. */
public record Side(String name, Analysis run, RuntimeId runtime) {
  /** Something other than the Spark version that two sides do not share. */
  public record Difference(String what, String baseline, String candidate) {}

  Plan.Setup findSetup() {
    return run.plan().runtimes().get(run.plan().runtimeIds().indexOf(runtime));
  }

  Map<Case, Result> results() {
    Map<Case, Result> byCase = new LinkedHashMap<>();
    run.results(runtime).forEach(result -> byCase.put(result.benchCase(), result));
    return byCase;
  }

  Map<Case, Measurement> measurements() {
    Map<Case, Measurement> byCase = new LinkedHashMap<>();
    run.results(runtime).stream()
        .filter(Result::ok)
        .forEach(result -> byCase.put(result.benchCase(), result.measured()));
    return byCase;
  }

  List<Difference> differencesTo(Side candidate) {
    Map<String, String> mine = conditions();
    Map<String, String> theirs = candidate.conditions();
    Set<String> keys = new TreeSet<>(mine.keySet());
    keys.addAll(theirs.keySet());
    List<Difference> differences = new ArrayList<>();
    for (String key : keys) {
      String before = mine.getOrDefault(key, "not set");
      String after = theirs.getOrDefault(key, "not set");
      if (!before.equals(after)) {
        differences.add(new Difference(key, before, after));
      }
    }
    return differences;
  }

  private Map<String, String> conditions() {
    Map<String, String> conditions = new TreeMap<>();
    conditions.put("machine", run.manifest().machine().toString());
    conditions.put("API", runtime.onConnect() ? "connect" : "classic");
    conditions.put("method", run.plan().method().mode().toString());
    conditions.put("format", Integer.toString(run.manifest().format()));
    conditions.put("timeout", run.plan().method().timeoutMillis() + " ms");
    run.plan().inputs().forEach((input, sum) -> conditions.put(input + " checksum", sum));
    run.manifest()
        .environment(runtime)
        .ifPresent(environment -> {
          conditions.put("Scala", environment.scala());
          conditions.put("JDK", environment.jdk());
          conditions.put("heap", environment.heapMb() + " MB");
          conditions.put("JVM flags", String.join(" ", environment.jvmFlags()));
          conditions.putAll(environment.settings());
        });
    return conditions;
  }

  @Override
  public String toString() {
    return name;
  }
}
