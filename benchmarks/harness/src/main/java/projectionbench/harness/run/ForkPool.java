package projectionbench.harness.run;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Method.Mode;
import projectionbench.harness.model.Plan;
import projectionbench.harness.run.fork.Fork;
import projectionbench.harness.run.fork.Reply;
import projectionbench.harness.run.launch.Launcher;
import projectionbench.harness.run.log.RunLog;
import projectionbench.harness.run.schedule.RuntimeRound;
import projectionbench.harness.run.schedule.WarmUp;
import projectionbench.harness.store.Profiles;
import projectionbench.harness.store.RunFolder;
import projectionbench.harness.store.Status;

/** Keeps a live fork for each runtime of a group, and replaces any that dies. */
final class ForkPool {
  /** A tiny case is not being measured, and the first in a fork has to load Spark's classes. */
  private static final long TINY_LIMIT_MILLIS = 60_000;

  private final Launcher launcher;
  private final RunFolder folder;
  private final Recorder recorder;
  private final RunLog log;

  /** Cells that failed while a fork warmed up. Their own measurement will report the failure. */
  private final Set<Cell> failedEarly = new HashSet<>();

  private final Map<RuntimeRound, Fork> live = new HashMap<>();
  private final Set<Fork> warm = new HashSet<>();

  ForkPool(Launcher launcher, RunFolder folder, Recorder recorder, RunLog log) {
    this.launcher = launcher;
    this.folder = folder;
    this.recorder = recorder;
    this.log = log;
  }

  /** A fork that, unless the mode forbids it, has called each strategy once at a tiny size. */
  Fork started(RuntimeRound part) {
    RuntimeSpec target = part.target;
    Fork current = live.get(part);
    while (current == null || !current.isAlive()) {
      if (current != null) {
        current.close();
      }
      Fork fork =
          new Fork(
              launcher,
              target,
              plan(),
              log,
              told -> folder.learn(target.id(), Recorder.environment(told)));
      if (!target.jvmOptions().isEmpty()) {
        fork.keepFilesIn(folder.path().resolve(Profiles.name(target.id(), "")));
      }
      live.put(part, fork);
      current = fork;
      if (plan().method().mode() == Mode.SHARED || plan().method().mode().hasRoughTimes()) {
        tinyCases(part).forEach(tiny -> callOnce(fork, part.cell(tiny)));
      }
    }
    return current;
  }

  /** Takes a cell's rough time a call, which says whether it is cheap enough to warm up on. */
  Fork warmed(RuntimeRound part, ToDoubleFunction<Cell> roughMillis) {
    Fork fork = started(part);
    while (!warm.contains(fork)) {
      Set<Case> cheap = new LinkedHashSet<>(tinyCases(part));
      part.cases.stream()
          .filter(
              benchCase -> roughMillis.applyAsDouble(part.cell(benchCase)) < WarmUp.CHEAP_MILLIS)
          .forEach(cheap::add);
      cheap.removeIf(benchCase ->
          failedEarly.contains(part.cell(benchCase)) || hasFailed(part.cell(benchCase)));
      new WarmUp(fork, cheap, benchCase -> failedEarly.add(part.cell(benchCase))).run(log::trace);
      warm.add(fork);
      fork = started(part);
    }
    return fork;
  }

  /** A cold fork can show a plan only after its one timed call. */
  void explainAndClose(RuntimeRound part, Cell cell) {
    Fork fork = live.get(part);
    if (fork != null && !isExplained(cell)) {
      callOnce(fork, new Cell(cell.runtime(), tiny(cell.benchCase())));
    }
    close();
  }

  private void callOnce(Fork fork, Cell tiny) {
    if (!fork.isAlive() || failedEarly.contains(tiny)) {
      return;
    }
    boolean explain = !isExplained(tiny);
    long limit = Math.max(TINY_LIMIT_MILLIS, plan().method().timeoutMillis());
    Reply reply = fork.call(tiny.benchCase(), 1, limit, request -> request.explain = explain);
    String planText = reply.plan;
    if (!reply.ok()) {
      failedEarly.add(tiny);
    } else if (planText != null) {
      folder.learn(recorder.explanation(tiny, planText));
    }
  }

  private List<Case> tinyCases(RuntimeRound part) {
    return part.cases.stream().map(this::tiny).distinct().toList();
  }

  private Case tiny(Case benchCase) {
    return plan().workload(benchCase.workload()).tiny(benchCase);
  }

  private boolean hasFailed(Cell cell) {
    return folder.observations(cell).stream().anyMatch(seen -> seen.status() != Status.OK);
  }

  private boolean isExplained(Cell cell) {
    return folder.explanation(cell).filter(known -> !known.plan().isEmpty()).isPresent();
  }

  private Plan plan() {
    return folder.manifest().plan();
  }

  void close() {
    live.values().forEach(Fork::close);
    live.clear();
    warm.clear();
  }
}
