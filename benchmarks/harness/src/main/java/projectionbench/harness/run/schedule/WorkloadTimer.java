package projectionbench.harness.run.schedule;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.run.fork.Caller;
import projectionbench.harness.run.fork.Reply;
import projectionbench.harness.store.Observation;

/** Makes the calls that {@link CallPolicy} asks for in one round, a workload at a time. */
public final class WorkloadTimer {
  /** A call this long warms its own loops. A shorter one counts only after a first in its fork. */
  private static final double SELF_WARMING_MILLIS = 1500;

  /** When a fork dies, calls that took this long are stored as they are, and not made again. */
  private static final double WORTH_KEEPING_SECONDS = 10;

  /** The forks and the stored run, as the timer needs them. */
  public interface Round {
    /** A live and warm fork, which is a new one if the last has died. */
    Caller fork(RuntimeId runtime);

    List<Observation> stored(Cell cell);

    void store(Cell cell, Reply reply);

    /** Whether a failure may have come from outside, so that the cell should be tried again. */
    boolean grantsRetry(Cell cell, Reply failure);

    void show(Cell cell);
  }

  private final Plan plan;
  private final RoundOrder order;
  private final Round round;
  private final DoubleSupplier clockSeconds;
  private final TimeBudget budget;
  private int block;

  /** Takes the number of cells that will be given to {@link #time}, in all. */
  public WorkloadTimer(
      Plan plan, int cells, RoundOrder order, Round round, DoubleSupplier clockSeconds) {
    budget = new TimeBudget(plan, cells);
    this.plan = plan;
    this.order = order;
    this.round = round;
    this.clockSeconds = clockSeconds;
  }

  /** Takes the cells of one workload, with the baseline's first, and stores each of them once. */
  public void time(List<Cell> cells) {
    budget.startWorkload(cells.size());
    List<Cell> pending = new ArrayList<>(cells);
    while (!pending.isEmpty()) {
      new Attempt(pending).run();
    }
  }

  /** Lasts until a call fails. An observation comes from one JVM, so the rest then begin again. */
  private final class Attempt {
    private final List<Cell> pending;
    private final List<Sample> samples;
    private final Map<RuntimeId, Caller> forks = new HashMap<>();

    Attempt(List<Cell> pending) {
      this.pending = pending;
      samples = pending.stream().map(cell -> new Sample(cell, round.stored(cell))).toList();
      pending.forEach(cell -> forks.computeIfAbsent(cell.runtime(), round::fork));
    }

    void run() {
      CallPolicy policy = new CallPolicy(plan, samples, budget);
      for (List<Sample> next = policy.nextBlock(); !next.isEmpty(); next = policy.nextBlock()) {
        block++;
        if (!order.shuffled(next).stream().allMatch(this::call)) {
          samples.stream()
              .filter(it -> pending.contains(it.cell) && it.seconds() >= WORTH_KEEPING_SECONDS)
              .forEach(this::store);
          samples.stream().filter(it -> pending.contains(it.cell)).forEach(budget::refund);
          return;
        }
        policy.afterBlock(next).forEach(this::store);
      }
    }

    /** Adds one counted call to the sample. Returns false if it failed. */
    private boolean call(Sample sample) {
      Cell cell = sample.cell;
      Caller fork = Objects.requireNonNull(forks.get(cell.runtime()));
      round.show(cell);
      boolean first = Double.isInfinite(fork.latestMillis(cell.benchCase()));
      double start = clockSeconds.getAsDouble();
      Reply reply = fork.time(cell.benchCase(), 1);
      if (!reply.ok()) {
        if (!round.grantsRetry(cell, reply)) {
          store(cell, reply);
        }
        return false;
      }
      if (first && reply.medianMillis() < SELF_WARMING_MILLIS) {
        return call(sample);
      }
      sample.add(block, reply, clockSeconds.getAsDouble() - start);
      return true;
    }

    private void store(Sample sample) {
      store(sample.cell, sample.asReply());
    }

    private void store(Cell cell, Reply reply) {
      pending.remove(cell);
      round.store(cell, reply);
    }
  }
}
