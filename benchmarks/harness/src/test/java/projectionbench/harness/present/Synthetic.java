package projectionbench.harness.present;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import projectionbench.harness.Runs;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.model.Axis;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Params;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.model.Workload;
import projectionbench.harness.store.Environment;
import projectionbench.harness.store.Explanation;
import projectionbench.harness.store.Facts;
import projectionbench.harness.store.Machine;
import projectionbench.harness.store.Manifest;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.Status;
import projectionbench.harness.store.StoredRun;
import projectionbench.harness.store.Timing;

/** Invents seeded runs whose true costs are known. */
public final class Synthetic {
  public static final Machine MACHINE = new Machine("Example CPU E-1000 @ 2.50GHz", 2, 8, "Linux");
  static final long TIMEOUT = 60_000;

  private final List<Workload> workloads = new ArrayList<>();
  private final List<Case> cases = new ArrayList<>();
  List<RuntimeId> runtimes = List.of(new RuntimeId("4.3.0", ""));
  public ToDoubleFunction<Cell> millis = Synthetic::typicalMillis;
  public Function<Cell, Status> status = cell -> Status.OK;
  Plan.Purpose purpose = Plan.Purpose.RUN;
  public Method.Mode mode = Method.Mode.SHARED;
  Machine machine = MACHINE;
  public Map<String, Machine> shardMachines = Map.of();
  String started = "2027-01-01T10:00:00Z";
  String suite = "quick";

  /** Goes wherever a user's own words can. */
  String userText = "text";

  /** The strategies that a few lines of a pipeline's code can change to. */
  Set<String> withSmallChange = Set.of();

  List<String> uncheckedColumns = List.of();

  public int forks = 3;
  public double noise = 0.04;
  int cellsReached = Integer.MAX_VALUE;

  /** The shape of the quick suite. */
  public static Synthetic quick() {
    return new Synthetic()
        .workload(
            "add-columns",
            "with-column select layered with-columns lateral-alias sql checkpoint",
            sweep("columns=%s depth=1 rows=1000", 10, 25, 50, 100, 200, 400),
            sweep("columns=100 depth=%s rows=1000", 5, 10, 20))
        .workload(
            "pivot",
            "with-column select conditional-agg native two-phase",
            sweep("aggregate=sum columns=%s rows=20000", 10, 40, 160))
        .workload(
            "price-paid",
            "with-column select layered hybrid",
            sweep("columns=%s rows=1000", 11, 50))
        .workload(
            "json-cleanse",
            "overwrite-struct with-field-chain flattened rebuild-struct map",
            sweep("depth=%s rows=1000", 1, 2, 3, 4, 5))
        .workload(
            "enrich-rows", "union-chain union-balanced map select", sweep("rows=%s", 10, 30, 90));
  }

  /** One workload, of a chain and a select. */
  public static Synthetic small() {
    return new Synthetic()
        .workload("add-columns", "with-column select", sweep("columns=%s", 10, 50, 100, 400));
  }

  public static String sweep(String params, int... sizes) {
    return IntStream.of(sizes).mapToObj(params::formatted).collect(joining(","));
  }

  /** Takes strategies split by spaces, and sizes split by commas. */
  public Synthetic workload(String name, String strategies, String... sweeps) {
    List<Params> sizes =
        Stream.of(sweeps).flatMap(it -> Stream.of(it.split(","))).map(Params::parse).toList();
    List<Axis> axes = new ArrayList<>();
    sizes
        .get(0)
        .values()
        .forEach((axis, value) -> {
          List<String> choices = StringUtils.isNumeric(value) ? List.of() : List.of(value);
          axes.add(new Axis(axis, "An axis.", 1, 100_000, "", List.of(value), choices));
        });
    List<Workload.Strategy> ways = new ArrayList<>();
    for (String strategy : StringUtils.split(strategies)) {
      String code =
          "for (Step step : steps) {\n  frame = frame.withColumn(step.name, step.of());\n}";
      ways.add(
          new Workload.Strategy(strategy, strategy.replace("-", ""), "One way to do it.", code));
      sizes.forEach(size -> cases.add(new Case(name, strategy, size)));
    }
    String className = "jobs." + name.replace("-", "");
    workloads.add(
        new Workload(name, className, "A job.", "A job. It has a cost.", false, axes, ways));
    return this;
  }

  public Synthetic on(String... versions) {
    runtimes = Stream.of(versions).map(version -> new RuntimeId(version, "")).toList();
    return this;
  }

  /** Chains are quadratic and take twice as long before Spark 4. The others are linear. */
  static double typicalMillis(Cell cell) {
    Params params = cell.benchCase().params();
    String strategy = cell.benchCase().strategy();
    int size =
        params.size(params.has("columns") ? "columns" : params.has("depth") ? "depth" : "rows");
    int depth = params.has("depth") ? params.size("depth") : 1;
    return switch (strategy) {
      case "with-column", "union-chain" ->
          20 + size * size * (cell.runtime().spark().startsWith("4") ? 0.04 : 0.08);
      case "overwrite-struct" -> 30 + Math.pow(7, depth);
      case "select" -> 18 + 0.25 * size + depth;
      default ->
          14
              + strategy.length()
              + (0.3 + Math.floorMod(strategy.hashCode(), 7) * 0.2) * size
              + 4 * depth;
    };
  }

  public StoredRun stored() {
    Plan plan =
        new Plan(
            suite,
            purpose,
            new Method(mode, forks, TIMEOUT),
            runtimes.stream()
                .map(id -> new Plan.Setup(id, Map.of("key", userText), List.of()))
                .toList(),
            workloads,
            cases,
            Map.of(),
            "",
            purpose == Plan.Purpose.LIMITS ? workloads.get(0).axes().get(0).name() : "");
    Random random = new Random(1);
    List<Observation> observations = new ArrayList<>();
    Map<List<Object>, Explanation> explanations = new LinkedHashMap<>();
    Map<String, String> plans = new TreeMap<>();
    for (Cell cell : plan.cells().stream().limit(cellsReached).toList()) {
      IntStream.rangeClosed(1, forks)
          .forEach(fork -> observations.add(observe(cell, fork, random)));
      String code = cell.benchCase().strategy() + " " + userText;
      plans.put(cell.toString(), "Project [" + userText + ", c".repeat(100) + "]\n+- Scan " + cell);
      explanations.putIfAbsent(
          List.of(cell.runtime(), cell.benchCase().at(Params.NONE)),
          new Explanation(
              cell,
              "Project [" + userText + "]\n+- Range",
              cell.benchCase().workload().equals(Workload.PIPELINE)
                  ? rewrites(cell.benchCase().strategy(), code)
                  : Map.of()));
    }
    Map<String, Environment> environments = new TreeMap<>();
    for (RuntimeId id : runtimes) {
      environments.put(
          id.toString(),
          new Environment(
              id.spark(),
              id.spark().startsWith("4") ? "2.13.16" : "2.12.18",
              "17.0.13",
              "OpenJDK 64-Bit Server VM",
              2048,
              List.of("-Xmx2g", "-XX:+UseParallelGC"),
              Map.of("spark.sql.example", id.variant() + userText),
              id.variant().isEmpty() ? List.of() : List.of("spark.sql.unknown")));
    }
    boolean finished = cellsReached >= plan.cells().size();
    return new StoredRun(
        new Manifest(
            Manifest.FORMAT,
            started,
            "scripts/projection-bench run " + suite,
            1,
            machine,
            shardMachines,
            plan,
            new Manifest.Learned(
                environments, List.copyOf(explanations.values()), plans, 480, finished)),
        observations);
  }

  private Map<String, String> rewrites(String strategy, String code) {
    Map<String, String> rewrites =
        new TreeMap<>(Map.of("java", "// " + code, "scala", "/* " + code, "python", "# " + code));
    if (withSmallChange.contains(strategy)) {
      List.copyOf(rewrites.keySet())
          .forEach(language -> rewrites.put(language + ".change", "change to " + strategy));
    }
    return rewrites;
  }

  private Observation observe(Cell cell, int fork, Random random) {
    double total = millis.applyAsDouble(cell) * Math.exp(noise * random.nextGaussian());
    Status outcome = total > TIMEOUT ? Status.TIMEOUT : status.apply(cell);
    if (outcome != Status.OK) {
      return Observation.failure(cell, fork, outcome, userText);
    }
    double build = total * total / (total + 150);
    double rest = total - build;
    Timing call =
        Runs.call(
            0, total, build, 0.3 * rest, 0.1 * rest, 0.6 * rest, 4e5 * millis.applyAsDouble(cell));
    return new Observation(
        cell,
        fork,
        Status.OK,
        "",
        List.of(call, call),
        Map.of("ResolveReferences", build / 2),
        true,
        facts());
  }

  private Facts facts() {
    Facts usual = Runs.facts("answer", 50, List.of());
    return new Facts(
        usual.answer(),
        "",
        "",
        uncheckedColumns,
        usual.metrics(),
        usual.copies(),
        usual.fallbacks());
  }

  public Analysis analysis() {
    return Analysis.of(stored());
  }

  /** Writes run.json and samples.csv. */
  Path save(Path folder) {
    stored().write(folder);
    return folder;
  }
}
