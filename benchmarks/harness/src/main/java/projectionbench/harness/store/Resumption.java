package projectionbench.harness.store;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Plan;

/** Decides whether a stored run is the one that is asked for. Only its forks may be raised. */
public final class Resumption {
  private Resumption() {}

  static StoredRun of(Path folder, StoredRun stored, Manifest wanted) {
    Manifest old = stored.manifest();
    Plan plan = old.plan();
    difference(old, wanted)
        .ifPresent(what -> {
          throw new BadInput(
              folder + " holds a run with different " + what + ". Choose another --out");
        });
    if (wanted.plan().method().forks() <= plan.method().forks()) {
      return stored;
    }
    Plan longer = plan.with(wanted.plan().method(), plan.runtimes(), plan.cases());
    Manifest raised =
        new Manifest(
            old.format(),
            old.started(),
            wanted.command(),
            old.seed(),
            old.machine(),
            old.shardMachines(),
            longer,
            old.learned().unfinished());
    return new StoredRun(raised, stored.observations());
  }

  /** Whether these are one run, though either may have been resumed since the other was stored. */
  public static boolean isSameRun(Manifest one, Manifest other) {
    return one.started().equals(other.started())
        && one.seed() == other.seed()
        && (difference(one, other).isEmpty() || difference(other, one).isEmpty());
  }

  private static Optional<String> difference(Manifest old, Manifest wanted) {
    Plan.Purpose purpose = old.plan().purpose();
    Map<String, Function<Manifest, Object>> parts = sharedByShards();
    parts.put("machine", Manifest::machine);
    parts.put("axis", run -> run.plan().searchedAxis());
    parts.put("shard", run -> run.plan().shard());
    if (purpose == Plan.Purpose.BISECT) {
      parts.put("Spark versions or settings", run -> ends(run.plan().runtimes()));
    }
    parts.put(
        "workloads, strategies or sizes",
        run ->
            purpose == Plan.Purpose.LIMITS
                ? run.plan().cases().stream().limit(wanted.plan().cases().size()).toList()
                : Set.copyOf(run.plan().cases()));
    return parts.entrySet().stream()
        .filter(part -> !part.getValue().apply(old).equals(part.getValue().apply(wanted)))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** What two folders must agree on before their samples may be mixed, by name. */
  static Map<String, Function<Manifest, Object>> sharedByShards() {
    Map<String, Function<Manifest, Object>> parts = new LinkedHashMap<>();
    parts.put("format", Manifest::format);
    parts.put("purpose", run -> run.plan().purpose());
    parts.put("Spark versions or settings", run -> run.plan().runtimes());
    parts.put("method", run -> run.plan().method().mode());
    parts.put("timeout", run -> run.plan().method().timeoutMillis());
    parts.put("input files, jars, hidden settings or workload code", run -> run.plan().inputs());
    return parts;
  }

  private static List<Plan.Setup> ends(List<Plan.Setup> runtimes) {
    return List.of(runtimes.get(0), runtimes.get(runtimes.size() - 1));
  }
}
