package projectionbench.harness.run;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import projectionbench.harness.input.Experiment;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.input.UserData;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Method.Mode;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.run.fork.Caller;
import projectionbench.harness.run.fork.Fork;
import projectionbench.harness.run.fork.Reply;
import projectionbench.harness.run.launch.Launcher;
import projectionbench.harness.run.log.RunLog;
import projectionbench.harness.run.profile.CellProfiler;
import projectionbench.harness.run.progress.Forecast;
import projectionbench.harness.run.progress.ProgressTracker;
import projectionbench.harness.run.schedule.ForkGroups;
import projectionbench.harness.run.schedule.RoundOrder;
import projectionbench.harness.run.schedule.RuntimeRound;
import projectionbench.harness.run.schedule.SkipPolicy;
import projectionbench.harness.run.schedule.WorkloadTimer;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.RunFolder;
import projectionbench.harness.store.Status;
import projectionbench.workloads.protocol.Request;

/**
 * Measures cells in rounds, and stores each observation as it arrives. A cell's first call checks
 * its answer. Shared forks make all first calls before they warm up, so that a failure costs no
 * warm-up and a check disturbs no timing. In the other modes the first call is the measurement.
 */
public final class Runner {
  /** In a longer call, the bytes that go into loading classes are too few to matter. */
  private static final double REPEATED_BELOW_MILLIS = 1500;

  private final RunFolder folder;
  private final RunLog log;
  private final UserData data;
  private final Method method;
  private final Recorder recorder;
  private final ForkPool forks;
  private final SkipPolicy skips;
  private final Forecast forecast;
  private final CellProfiler profiler;

  /** First calls whose facts wait to be stored with the cell's first observation. */
  private final Map<Cell, Reply> opened = new HashMap<>();

  public Runner(Experiment experiment, Launcher launcher, RunFolder folder, RunLog log) {
    this.folder = folder;
    this.log = log;
    data = experiment.data();
    method = folder.manifest().plan().method();
    recorder = new Recorder(experiment);
    skips = new SkipPolicy(folder);
    forks = new ForkPool(launcher, folder, recorder, log);
    profiler = new CellProfiler(launcher, folder, log, skips::roughMillis);
    forecast = new Forecast(folder.manifest().plan());
  }

  public CellProfiler profiler() {
    return profiler;
  }

  public RunFolder folder() {
    return folder;
  }

  /** Measures whatever the folder still lacks of these cases on these runtimes. */
  public void measure(List<RuntimeSpec> targets, List<Case> cases) {
    List<Cell> cells =
        targets.stream()
            .flatMap(t -> cases.stream().map(benchCase -> new Cell(t.id(), benchCase)))
            .toList();
    var tracker = new ProgressTracker(folder, forecast, log, Runner::clockSeconds, cells);
    for (int round = 1; round <= method.forks(); round++) {
      tracker.startRound(round);
      RoundOrder order = new RoundOrder(folder.manifest().seed(), round);
      for (List<RuntimeSpec> group : groups(order.shuffled(targets))) {
        int number = round;
        List<RuntimeRound> parts =
            group.stream().map(target -> new RuntimeRound(target, number, cases)).toList();
        try {
          parts.forEach(part -> prepare(part, order, tracker));
          time(parts, cells, order, tracker);
        } finally {
          forks.close();
        }
      }
    }
    log.clear();
  }

  private List<List<RuntimeSpec>> groups(List<RuntimeSpec> targets) {
    return method.mode() == Mode.SHARED
        ? ForkGroups.of(targets, folder.manifest().machine().memoryGb() << 30)
        : targets.stream().map(List::of).toList();
  }

  private void prepare(RuntimeRound part, RoundOrder order, ProgressTracker tracker) {
    boolean shared = method.mode() == Mode.SHARED;
    List<Case> shuffled = order.shuffled(part.cases);
    if ((shared || method.mode().hasRoughTimes()) && hasWorkDue(part)) {
      tracker.starting(part, () -> forks.started(part));
    }
    for (Case benchCase : part.round == 1 ? RoundOrder.smallerFirst(shuffled) : shuffled) {
      Cell cell = part.cell(benchCase);
      if (isDue(part, benchCase) && (!shared || !isVerified(cell))) {
        tracker.opening(part, benchCase, () -> open(part, cell));
      }
    }
    if (hasWorkDue(part)) {
      tracker.warming(part, () -> warmed(part));
    }
  }

  private void time(
      List<RuntimeRound> parts, List<Cell> cells, RoundOrder order, ProgressTracker tracker) {
    LiveRound round = new LiveRound(parts, tracker);
    List<Cell> due =
        cells.stream()
            .filter(
                cell -> parts.stream().anyMatch(it -> it.owns(cell) && isDue(it, cell.benchCase())))
            .toList();
    var timer =
        new WorkloadTimer(folder.manifest().plan(), due.size(), order, round, Runner::clockSeconds);
    List<String> workloads =
        cells.stream().map(cell -> cell.benchCase().workload()).distinct().toList();
    for (String workload : order.balanced(workloads)) {
      List<Cell> own =
          due.stream().filter(cell -> cell.benchCase().workload().equals(workload)).toList();
      tracker.timing(own, () -> timer.time(own));
    }
  }

  /** The real forks and folder behind the timer. */
  private final class LiveRound implements WorkloadTimer.Round {
    private final List<RuntimeRound> parts;
    private final ProgressTracker tracker;

    LiveRound(List<RuntimeRound> parts, ProgressTracker tracker) {
      this.parts = parts;
      this.tracker = tracker;
    }

    @Override
    public Caller fork(RuntimeId runtime) {
      return warmed(part(runtime));
    }

    @Override
    public List<Observation> stored(Cell cell) {
      return List.copyOf(folder.observations(cell));
    }

    @Override
    public void store(Cell cell, Reply reply) {
      Runner.this.store(part(cell.runtime()), cell, reply);
    }

    @Override
    public boolean grantsRetry(Cell cell, Reply failure) {
      return part(cell.runtime()).grantsRetry(cell.benchCase(), failure);
    }

    @Override
    public void show(Cell cell) {
      tracker.calling(cell);
    }

    private RuntimeRound part(RuntimeId runtime) {
      return parts.stream().filter(it -> it.target.id().equals(runtime)).findFirst().orElseThrow();
    }
  }

  private void open(RuntimeRound part, Cell cell) {
    Optional<String> hopeless = skips.reasonToSkip(cell);
    if (hopeless.isPresent()) {
      folder.add(Observation.failure(cell, part.round, Status.SKIPPED, hopeless.get()));
      return;
    }
    boolean verify = !isVerified(cell);
    boolean rewrite = verify && data.isWholePipeline(cell.benchCase());
    Reply reply = openingCall(part, cell, verify, rewrite);
    if (part.grantsRetry(cell.benchCase(), reply)) {
      reply = openingCall(part, cell, verify, rewrite);
    }
    if (reply.ok()) {
      opened.put(cell, reply);
      skips.learn(cell, reply.medianMillis());
      forecast.learnCall(cell, reply.medianMillis() / 1e3);
      if (reply.verified != null && !reply.verified.physicalPlan.isEmpty()) {
        folder.learnPhysicalPlan(cell, recorder.plan(reply.verified.physicalPlan));
      }
      if (rewrite) {
        recorder
            .rewrites(cell, reply.rewrites)
            .ifPresentOrElse(
                folder::learn,
                () -> log.say(cell + ": its rewrite quotes a secret, and is not stored"));
      }
    }
    if (reply.ok()
        && method.mode() == Mode.STEADY
        && reply.medianMillis() < REPEATED_BELOW_MILLIS) {
      reply = forks.started(part).time(cell.benchCase(), 1);
    }
    if (!reply.ok() || method.mode() != Mode.SHARED) {
      store(part, cell, reply);
    }
    if (method.mode() == Mode.COLD) {
      forks.explainAndClose(part, cell);
    }
  }

  private Reply openingCall(RuntimeRound part, Cell cell, boolean verify, boolean rewrite) {
    boolean isolated = method.mode() == Mode.ISOLATED;
    return forks
        .started(part)
        .call(
            cell.benchCase(),
            isolated ? Request.ISOLATED_ITERATIONS : 1,
            request -> {
              request.rules = true;
              request.verify = verify;
              request.rewrite = rewrite;
              request.isolated = isolated;
            });
  }

  private Fork warmed(RuntimeRound part) {
    return forks.warmed(part, skips::roughMillis);
  }

  private void store(RuntimeRound part, Cell cell, Reply counted) {
    if (counted.badInput) {
      throw new BadInput(counted.message);
    }
    if (counted.status.isFailure()) {
      log.say(cell + ": " + counted.status + ": " + counted.message);
    }
    folder.add(recorder.observation(cell, part.round, counted, opened.remove(cell)));
  }

  private static double clockSeconds() {
    return System.nanoTime() / 1e9;
  }

  private boolean hasWorkDue(RuntimeRound part) {
    return part.cases.stream().anyMatch(benchCase -> isDue(part, benchCase));
  }

  private boolean isDue(RuntimeRound part, Case benchCase) {
    return !folder.isDone(part.cell(benchCase), part.round);
  }

  private boolean isVerified(Cell cell) {
    return folder.observations(cell).stream().anyMatch(seen -> seen.facts() != null);
  }
}
