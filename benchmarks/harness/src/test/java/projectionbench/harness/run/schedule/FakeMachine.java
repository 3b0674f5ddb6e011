package projectionbench.harness.run.schedule;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import projectionbench.harness.Runs;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.run.fork.Caller;
import projectionbench.harness.run.fork.Reply;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.Status;

/**
 * Forks with no JVM behind them, on a clock that only their calls move. Spreads are of log time.
 */
final class FakeMachine implements WorkloadTimer.Round {
  final List<Observation> stored = new ArrayList<>();
  private final Map<Cell, List<Observation>> byCell = new HashMap<>();
  final Map<Cell, Integer> calls = new HashMap<>();
  double seconds;
  double callSpread = 0.12;
  double cellSpread = 0.03;
  double forkSpread = 0.02;

  /** The machine's own speed, which wanders over a second or two. */
  double driftSpread = 0.15;

  ToDoubleFunction<Cell> millis = cell -> 80;
  Predicate<Cell> killsItsFork = cell -> false;
  boolean retries;

  /** Cells with the same number are timed together. */
  ToIntFunction<Cell> workload = cell -> 0;

  private final Random random;
  private final Plan plan;
  private final Map<RuntimeId, FakeFork> forks = new HashMap<>();
  private double drift;
  private int round;

  FakeMachine(long seed, List<Cell> cells) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    Runs runs = new Runs();
    cells.forEach(cell -> runs.timed(cell, 1, 1, 1));
    plan = runs.build().manifest().plan();
  }

  /** So many sizes of one strategy, on the runtimes a and b. */
  static FakeMachine comparing(long seed, int sizes) {
    return new FakeMachine(
        seed,
        List.of("a", "b").stream()
            .flatMap(id -> IntStream.rangeClosed(1, sizes).mapToObj(n -> Runs.cell(id, "usual", n)))
            .toList());
  }

  Analysis run(int rounds) {
    for (round = 1; round <= rounds; round++) {
      forks.clear();
      List<Cell> due =
          plan.cells().stream()
              .filter(cell -> stored(cell).stream().allMatch(seen -> seen.status() == Status.OK))
              .toList();
      RoundOrder order = new RoundOrder(random.nextInt(), round);
      var timer = new WorkloadTimer(plan, due.size(), order, this, () -> seconds);
      var workloads = due.stream().collect(groupingBy(workload::applyAsInt)).values();
      order.balanced(List.copyOf(workloads)).forEach(timer::time);
    }
    Runs runs = new Runs();
    plan.cells().forEach(cell -> stored(cell).forEach(runs::add));
    return Analysis.of(runs.build());
  }

  @Override
  public Caller fork(RuntimeId runtime) {
    return forks.compute(runtime, (id, old) -> old != null && old.alive ? old : new FakeFork(id));
  }

  @Override
  public List<Observation> stored(Cell cell) {
    return List.copyOf(byCell.getOrDefault(cell, List.of()));
  }

  @Override
  public void store(Cell cell, Reply reply) {
    var seen =
        new Observation(
            cell,
            round,
            reply.status,
            "",
            reply.timings,
            Map.of(),
            true,
            Runs.facts("answer", 40, List.of()));
    stored.add(seen);
    byCell.computeIfAbsent(cell, key -> new ArrayList<>()).add(seen);
  }

  @Override
  public boolean grantsRetry(Cell cell, Reply failure) {
    return retries;
  }

  @Override
  public void show(Cell cell) {}

  private final class FakeFork implements Caller {
    private final RuntimeId runtime;
    private final double born = seconds;
    private final double offset = forkSpread * random.nextGaussian();
    private final Map<Case, Double> cellOffsets = new HashMap<>();
    private final Map<Case, Double> latest = new HashMap<>();
    private boolean alive = true;

    FakeFork(RuntimeId runtime) {
      this.runtime = runtime;
    }

    @Override
    public Reply time(Case benchCase, int count) {
      Cell cell = new Cell(runtime, benchCase);
      Reply reply = new Reply();
      if (!alive || killsItsFork.test(cell)) {
        alive = false;
        return reply.fail(Status.TIMEOUT, "");
      }
      for (int i = 0; i < count; i++) {
        double own =
            cellOffsets.computeIfAbsent(benchCase, key -> cellSpread * random.nextGaussian());
        // A long call averages the drift out.
        double felt = drift * Math.sqrt(3000 / (3000 + millis.applyAsDouble(cell)));
        double noise = offset + own + felt + callSpread * random.nextGaussian();
        double took = millis.applyAsDouble(cell) * Math.exp(noise);
        double kept = Math.exp(-took / 1500);
        drift = kept * drift + Math.sqrt(1 - kept * kept) * driftSpread * random.nextGaussian();
        seconds += took / 1000;
        calls.merge(cell, 1, Integer::sum);
        latest.put(benchCase, took);
        reply.timings.add(Runs.call(0, took));
      }
      return reply;
    }

    @Override
    public double latestMillis(Case benchCase) {
      return latest.getOrDefault(benchCase, Double.POSITIVE_INFINITY);
    }

    @Override
    public boolean isAlive() {
      return alive;
    }

    @Override
    public double ageSeconds() {
      return seconds - born;
    }
  }
}
