package projectionbench.harness.model;

import java.util.List;
import java.util.Map;

/**
 * What a run measures, in a form that is safe to publish.
 *
 * @param suite the suite's or pipeline's name, which may be the user's text
 * @param inputs a checksum for each thing outside the plan that results depend on
 * @param shard {@code i/n}, or empty for a whole run
 * @param searchedAxis the axis that {@code limits} grew; empty for any other run
 */
public record Plan(
    String suite,
    Purpose purpose,
    Method method,
    List<Setup> runtimes,
    List<Workload> workloads,
    List<Case> cases,
    Map<String, String> inputs,
    String shard,
    String searchedAxis) {

  /** The key in {@code inputs} of the jars that were given with {@code --jar}. */
  public static final String JARS = "jars";

  /** The command that made the run. The two searches add cases or runtimes as they go. */
  public enum Purpose {
    RUN,
    BISECT,
    LIMITS
  }

  /** A runtime with the settings and JVM options that the user chose for it. */
  public record Setup(RuntimeId id, Map<String, String> settings, List<String> jvmOptions) {}

  public Workload workload(String name) {
    return Workload.find("workload", name, workloads, Workload::name);
  }

  public List<RuntimeId> runtimeIds() {
    return runtimes.stream().map(Setup::id).toList();
  }

  public List<Cell> cells() {
    return runtimeIds().stream()
        .flatMap(runtime -> cases.stream().map(benchCase -> new Cell(runtime, benchCase)))
        .toList();
  }

  public Plan with(Method newMethod, List<Setup> newRuntimes, List<Case> newCases) {
    return new Plan(
        suite, purpose, newMethod, newRuntimes, workloads, newCases, inputs, shard, searchedAxis);
  }
}
