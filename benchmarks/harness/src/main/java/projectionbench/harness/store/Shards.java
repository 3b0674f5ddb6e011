package projectionbench.harness.store;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Shard;

/** Joins the shards of one suite into a run. */
public final class Shards {
  private Shards() {}

  public static StoredRun join(List<StoredRun> unordered) {
    if (unordered.stream().anyMatch(run -> run.manifest().plan().shard().isEmpty())) {
      throw new BadInput("only runs made with --shard can be joined. 'publish' takes any runs");
    }
    List<StoredRun> shards =
        unordered.stream().sorted(Comparator.comparingInt(run -> shard(run).index())).toList();
    requireOneSuite(shards);
    Manifest first = shards.get(0).manifest();
    Map<String, Machine> machines = new HashMap<>();
    Map<String, Environment> environments = new HashMap<>();
    Map<String, String> physicalPlans = new HashMap<>();
    for (StoredRun shard : shards) {
      Manifest own = shard.manifest();
      own.learned().environments().forEach(environments::putIfAbsent);
      physicalPlans.putAll(own.learned().physicalPlans());
      if (!own.machine().equals(first.machine())) {
        own.plan().workloads().forEach(workload -> machines.put(workload.name(), own.machine()));
      }
    }
    Plan plan =
        new Plan(
            first.plan().suite(),
            first.plan().purpose(),
            first.plan().method(),
            first.plan().runtimes(),
            all(shards, run -> run.manifest().plan().workloads()),
            all(shards, run -> run.manifest().plan().cases()),
            first.plan().inputs(),
            "",
            "");
    var learned =
        new Manifest.Learned(
            environments,
            all(shards, run -> run.manifest().learned().explanations()),
            physicalPlans,
            shards.stream().mapToLong(run -> run.manifest().learned().wallSeconds()).sum(),
            shards.stream().allMatch(run -> run.manifest().learned().finished()));
    String command = first.command().replaceAll(" --shard \\S+", "");
    return new StoredRun(
        new Manifest(
            first.format(),
            first.started(),
            command,
            first.seed(),
            first.machine(),
            machines,
            plan,
            learned),
        all(shards, StoredRun::observations));
  }

  private static void requireOneSuite(List<StoredRun> shards) {
    int count = shard(shards.get(0)).count();
    List<Shard> given = shards.stream().map(Shards::shard).toList();
    if (!given.equals(
        IntStream.rangeClosed(1, count).mapToObj(i -> new Shard(i, count)).toList())) {
      throw new BadInput("give each of the " + count + " shards once, not " + given);
    }
    Map<String, Function<Manifest, Object>> parts = Resumption.sharedByShards();
    parts.put("suite", run -> run.plan().suite());
    parts.put("forks", run -> run.plan().method().forks());
    parts.put(
        "JDK",
        run ->
            run.plan().runtimeIds().stream()
                .map(id -> run.environment(id).map(Environment::jdk))
                .toList());
    parts.forEach((what, part) -> {
      if (shards.stream().map(StoredRun::manifest).map(part).distinct().count() > 1) {
        throw new BadInput("the shards differ in their " + what);
      }
    });
    var workloads = all(shards, run -> run.manifest().plan().workloads());
    if (workloads.stream().distinct().count() < workloads.size()) {
      throw new BadInput("the shards overlap, so they were not cut from the same selection");
    }
  }

  private static Shard shard(StoredRun run) {
    return Shard.parse(run.manifest().plan().shard());
  }

  private static <T> List<T> all(List<StoredRun> shards, Function<StoredRun, List<T>> part) {
    List<T> joined = new ArrayList<>();
    shards.forEach(shard -> joined.addAll(part.apply(shard)));
    return joined;
  }
}
