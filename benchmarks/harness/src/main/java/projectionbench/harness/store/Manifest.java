package projectionbench.harness.store;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.RuntimeId;

/**
 * The content of {@code run.json}.
 *
 * @param started an ISO instant in UTC
 * @param command the command line that reproduces the run
 * @param shardMachines for joined shards, the machine of each workload that ran on another
 */
public record Manifest(
    int format,
    String started,
    String command,
    long seed,
    Machine machine,
    Map<String, Machine> shardMachines,
    Plan plan,
    Learned learned) {

  public static final int FORMAT = 2;

  /** What the forks have reported so far. Each map is keyed by a runtime's or a cell's name. */
  public record Learned(
      Map<String, Environment> environments,
      List<Explanation> explanations,
      Map<String, String> physicalPlans,
      long wallSeconds,
      boolean finished) {
    public static final Learned NOTHING = new Learned(Map.of(), List.of(), Map.of(), 0, false);

    Learned unfinished() {
      return new Learned(environments, explanations, physicalPlans, wallSeconds, false);
    }
  }

  /** A call of format 1 found its generated code compiled, and ran outside a SQL execution. */
  public boolean timesWholeActions() {
    return format > 1;
  }

  public Machine machineOf(String workload) {
    return shardMachines.getOrDefault(workload, machine);
  }

  /** Empty until a fork of that runtime has started. */
  public Optional<Environment> environment(RuntimeId runtime) {
    return Optional.ofNullable(learned.environments().get(runtime.toString()));
  }

  /** Empty if the cell failed before its answer was checked, or the run stored no plans. */
  public Optional<String> physicalPlan(Cell cell) {
    return Optional.ofNullable(learned.physicalPlans().get(cell.toString()));
  }

  public Manifest with(Plan newPlan, Learned newLearned) {
    return new Manifest(
        format, started, command, seed, machine, shardMachines, newPlan, newLearned);
  }
}
