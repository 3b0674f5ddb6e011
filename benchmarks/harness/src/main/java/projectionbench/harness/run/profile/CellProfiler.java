package projectionbench.harness.run.profile;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import one.profiler.AsyncProfiler;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.profile.ProfilerFactory;
import org.openjdk.jmh.runner.options.ProfilerConfig;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.io.AtomicFiles;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.CannotRun;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Method.Mode;
import projectionbench.harness.model.Plan;
import projectionbench.harness.redact.Redactor;
import projectionbench.harness.redact.StoredCommand;
import projectionbench.harness.run.fork.Fork;
import projectionbench.harness.run.fork.Reply;
import projectionbench.harness.run.launch.Launcher;
import projectionbench.harness.run.log.RunLog;
import projectionbench.harness.run.schedule.WarmUp;
import projectionbench.harness.store.Profiles;
import projectionbench.harness.store.RunFolder;
import projectionbench.harness.store.Status;
import projectionbench.workloads.protocol.Request;

/** Profiles the cells that worked, in forks of their own, so that no stored time includes it. */
public final class CellProfiler {
  /** At one sample in 2 ms, this gives a cell about 1,000 samples. */
  public static final double CELL_SECONDS = 2;

  private static final String STACKS_FILE = "stacks.collapsed";

  private final Launcher launcher;
  private final RunFolder folder;
  private final RunLog log;
  private final ToDoubleFunction<Cell> roughMillis;
  private final Plan plan;
  private final Profiles profiles;

  public CellProfiler(
      Launcher launcher, RunFolder folder, RunLog log, ToDoubleFunction<Cell> roughMillis) {
    this.launcher = launcher;
    this.folder = folder;
    this.log = log;
    this.roughMillis = roughMillis;
    plan = folder.manifest().plan();
    profiles = new Profiles(folder.path());
  }

  public static void requireAsyncProfiler() {
    try {
      AsyncProfiler.getInstance();
    } catch (UnsatisfiedLinkError | UnsupportedOperationException e) {
      throw new CannotRun("--profile needs async-profiler, which runs on Linux and macOS: " + e, e);
    }
  }

  /** Takes a profiler as JMH's {@code -prof} does: {@code name} or {@code name:options}. */
  public static void requireJmhProfiler(String typed) {
    String[] parts = (typed.contains(":") ? typed : typed + ":").split(":", 2);
    try {
      ProfilerFactory.getProfilerOrException(new ProfilerConfig(parts[0], parts[1]));
    } catch (ProfilerException e) {
      throw new BadInput("JMH cannot use --prof " + typed + ": " + e.getMessage(), e);
    }
  }

  /** Stores a CPU profile of each cell that has none. A cold run's is of a JVM's first call. */
  public void sampleStacks(RuntimeSpec target) {
    boolean cold = plan.method().mode() == Mode.COLD;
    List<Cell> pending = working(target).stream().filter(cell -> !profiles.has(cell)).toList();
    int next = 0;
    while (next < pending.size()) {
      try (Fork fork = fork(target, cold ? Mode.COLD : Mode.SHARED)) {
        if (!cold) {
          log.status(next, pending.size(), secondsLeft(pending, next), target.id() + " warming up");
          new WarmUp(fork, warmUpCases(pending), failed -> {}).run(log::trace);
        }
        do {
          Cell cell = pending.get(next);
          log.status(next, pending.size(), secondsLeft(pending, next), "profiling " + cell);
          sample(fork, cell, cold);
          next++;
        } while (!cold && fork.isAlive() && next < pending.size());
      }
    }
  }

  private void sample(Fork fork, Cell cell, boolean cold) {
    if (!cold && !succeeded(cell, fork.time(cell.benchCase(), 1))) {
      return;
    }
    double millis = Math.max(1, fork.latestMillis(cell.benchCase()));
    int calls = (int) Math.max(1, Math.ceil(1e3 * CELL_SECONDS / millis));
    String stacks = fork.scratch().resolve(STACKS_FILE).toString();
    if (succeeded(cell, fork.call(cell.benchCase(), calls, it -> it.stacksFile = stacks))) {
      profiles.write(cell, Stacks.read(fork.scratch().resolve(STACKS_FILE), calls));
    }
  }

  /** Runs each cell in one more JMH fork, and keeps what the profilers print and write. */
  public void runJmhProfilers(RuntimeSpec target, List<String> names) {
    Consumer<Request> profiled =
        request -> {
          request.isolated = true;
          request.jmhProfilers = names;
        };
    Plan.Setup setup = new Plan.Setup(target.id(), target.settings(), target.jvmOptions());
    Redactor redactor = new Redactor(List.of(setup), List.of());
    List<String> storedNames = names.stream().map(StoredCommand::redactProfiler).toList();
    for (Cell cell : working(target)) {
      log.say("Profiling " + cell + " with " + String.join(" and ", names));
      String name = Profiles.name(cell + " " + storedNames, "");
      try (Fork fork = fork(target, Mode.ISOLATED)) {
        fork.keepFilesIn(folder.path().resolve(name));
        Reply reply = fork.call(cell.benchCase(), Request.ISOLATED_ITERATIONS, profiled);
        if (succeeded(cell, reply)) {
          AtomicFiles.replace(
              folder.path().resolve(name + ".txt"), redactor.message(reply.profilerOutput));
          log.say("Wrote " + folder.path().resolve(name + ".txt"));
        }
      } finally {
        FlightRecordings.scrubAll(folder.path().resolve(name), log::say);
      }
    }
  }

  private boolean succeeded(Cell cell, Reply reply) {
    if (!reply.ok()) {
      log.say("warning: " + cell + " has no profile: " + reply.message);
    }
    return reply.ok();
  }

  private List<Case> warmUpCases(List<Cell> cells) {
    return cells.stream()
        .map(cell ->
            roughMillis.applyAsDouble(cell) < WarmUp.CHEAP_MILLIS
                ? cell.benchCase()
                : plan.workload(cell.benchCase().workload()).tiny(cell.benchCase()))
        .distinct()
        .toList();
  }

  private double secondsLeft(List<Cell> pending, int next) {
    return pending.stream()
        .skip(next)
        .mapToDouble(cell -> CELL_SECONDS + 1.5 * roughMillis.applyAsDouble(cell) / 1e3)
        .sum();
  }

  private List<Cell> working(RuntimeSpec target) {
    return plan.cells().stream()
        .filter(cell -> cell.runtime().equals(target.id()) && !folder.observations(cell).isEmpty())
        .filter(cell -> folder.observations(cell).stream().allMatch(it -> it.status() == Status.OK))
        .toList();
  }

  private Fork fork(RuntimeSpec target, Mode mode) {
    Method method = new Method(mode, 1, 2 * plan.method().timeoutMillis());
    return new Fork(launcher, target, plan.with(method, List.of(), List.of()), log, told -> {});
  }
}
