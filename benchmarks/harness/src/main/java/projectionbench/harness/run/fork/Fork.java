package projectionbench.harness.run.fork;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.model.CannotRun;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Workload;
import projectionbench.harness.run.launch.Launcher;
import projectionbench.harness.run.log.RunLog;
import projectionbench.harness.store.Status;
import projectionbench.workloads.protocol.Event;
import projectionbench.workloads.protocol.Request;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;

/** A worker JVM with one Spark. It holds each call to the time limit and explains each death. */
public final class Fork implements Caller, AutoCloseable {
  private static final ObjectMapper JSON = JsonMapper.shared();

  /** Extra time for starting, making an input and checking an answer, which are not timed. */
  private static final long GRACE_MILLIS = 300_000;

  private static final long NEARLY_FULL_BYTES = 8 << 20;
  private static final int LOG_LINES_KEPT = 5;

  private final Map<Case, Double> latestMillis = new HashMap<>();
  private final WorkerProcess process;
  private final Plan plan;
  private final Consumer<Event.Environment> onEnvironment;
  private final RunLog log;
  private final Deque<String> lastLines = new ArrayDeque<>();
  private final long born = System.nanoTime();
  private boolean idle;

  /** Returns once the worker is ready. */
  public Fork(
      Launcher launcher,
      RuntimeSpec target,
      Plan plan,
      RunLog log,
      Consumer<Event.Environment> onEnvironment) {
    this.plan = plan;
    this.log = log;
    this.onEnvironment = onEnvironment;
    process = start(launcher, target, plan.method().mode());
    Reply started = await(0);
    if (!started.ok()) {
      close();
      throw new CannotRun("Spark " + target.id() + " did not start: " + started.message);
    }
  }

  private static WorkerProcess start(Launcher launcher, RuntimeSpec target, Method.Mode mode) {
    launcher.sparkJars(target.spark());
    Path scratch = null;
    try {
      scratch = Files.createTempDirectory("projection-bench");
      return new WorkerProcess(launcher.command(target, mode, scratch), scratch);
    } catch (IOException e) {
      FileUtils.deleteQuietly(scratch == null ? null : scratch.toFile());
      throw new CannotRun("cannot start a JVM: " + e.getMessage(), e);
    }
  }

  @Override
  public boolean isAlive() {
    return process.isAlive();
  }

  @Override
  public double ageSeconds() {
    return (System.nanoTime() - born) / 1e9;
  }

  @Override
  public double latestMillis(Case benchCase) {
    return latestMillis.getOrDefault(benchCase, Double.POSITIVE_INFINITY);
  }

  @Override
  public Reply time(Case benchCase, int calls) {
    return call(benchCase, calls, request -> request.rules = true);
  }

  /** Times so many calls of a case, and does whatever else {@code extras} asks for. */
  public Reply call(Case benchCase, int calls, Consumer<Request> extras) {
    return call(benchCase, calls, plan.method().timeoutMillis(), extras);
  }

  public Reply call(Case benchCase, int calls, long limitMillis, Consumer<Request> extras) {
    Workload workload = plan.workload(benchCase.workload());
    Request request = new Request();
    request.benchmark =
        workload.className() + "." + workload.strategy(benchCase.strategy()).method();
    // JMH would sweep an axis that is left out, such as the rows of a user's file.
    workload.axes().forEach(axis -> request.params.put(axis.name(), axis.defaults().get(0)));
    request.params.putAll(benchCase.params().values());
    request.baseline = workload.baseline().method();
    request.iterations = calls;
    extras.accept(request);
    send(request);
    Reply reply = await(limitMillis);
    idle = true;
    if (reply.ok() && !request.validateOnly) {
      latestMillis.put(benchCase, reply.medianMillis());
    }
    if (reply.status.isFailure()
        && (FileUtils.getTempDirectory().getUsableSpace() < NEARLY_FULL_BYTES
            || reply.message.contains("No space left"))) {
      throw new CannotRun("the disk of the temporary folder is full");
    }
    if (reply.status.isFailure() && reply.status != Status.WRONG_RESULT) {
      // An error can leave Spark's classes half initialised, or its threads still at work.
      process.kill();
    }
    return reply;
  }

  private void send(Request request) {
    idle = false;
    process.send(JSON.writeValueAsString(request));
  }

  private Reply await(long limitMillis) {
    Reply reply = new Reply();
    Event.Kind stage = Event.Kind.PREPARING;
    long since = System.nanoTime();
    while (true) {
      boolean calling = stage == Event.Kind.CALLING;
      long allowed = calling ? limitMillis : GRACE_MILLIS + 3 * limitMillis;
      String line = process.next(since + MILLISECONDS.toNanos(allowed) - System.nanoTime());
      if (line == null) {
        return calling
            ? reply.fail(Status.TIMEOUT, "a call took more than " + allowed / 1e3 + " s")
            : reply.fail(Status.FAILED, "starting, preparing or checking took too long");
      }
      if (line.equals(WorkerProcess.END)) {
        return explainDeath(reply);
      }
      int mark = line.indexOf(Event.MARK);
      if (mark < 0) {
        log(line, reply);
        continue;
      }
      Event event = parse(line.substring(mark + Event.MARK.length()));
      reply.read(event);
      if (event.environment != null) {
        onEnvironment.accept(event.environment);
      }
      switch (event.kind) {
        case READY, DONE, FAILED -> {
          return reply;
        }
        case PREPARING, CALLING, CHECKING -> {
          stage = event.kind;
          since = System.nanoTime();
        }
        case REPORT -> {}
      }
    }
  }

  private void log(String line, Reply reply) {
    log.trace(line);
    reply.read(line);
    lastLines.add(line);
    if (lastLines.size() > LOG_LINES_KEPT) {
      lastLines.remove();
    }
  }

  private Reply explainDeath(Reply reply) {
    int code = process.exitCode();
    String log = String.join(" ", lastLines);
    if (log.contains("OutOfMemoryError")) {
      return reply.fail(Status.OUT_OF_MEMORY, "OutOfMemoryError: the heap is full");
    }
    reply.vanished = true;
    reply.fail(Status.FAILED, "the JVM ended with status " + code);
    reply.message += log.isBlank() ? "" : " after: " + log;
    return reply;
  }

  private static Event parse(String json) {
    try {
      return JSON.readValue(json, Event.class);
    } catch (JacksonException e) {
      // A worker that is killed in mid-line leaves half an event, and then ends.
      return Event.of(Event.Kind.REPORT);
    }
  }

  /** A folder that is deleted with the fork. */
  public Path scratch() {
    return process.scratch;
  }

  /** Moves what the JVM writes to its working directory, such as a recording, here at its end. */
  public void keepFilesIn(Path folder) {
    process.keepFilesIn(folder);
  }

  @Override
  public void close() {
    // An isolated worker only starts JMH's forks, and its recording would replace theirs.
    if (idle && isAlive() && plan.method().mode() != Method.Mode.ISOLATED) {
      Request exit = new Request();
      exit.exit = true;
      send(exit);
      process.awaitExit();
    }
    process.close();
  }
}
