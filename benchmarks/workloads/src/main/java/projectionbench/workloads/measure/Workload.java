package projectionbench.workloads.measure;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;
import projectionbench.workloads.channel.Channel;
import projectionbench.workloads.channel.StdinWatchdog;
import projectionbench.workloads.protocol.Event;
import projectionbench.workloads.protocol.Request;
import projectionbench.workloads.shim.Catalyst;
import projectionbench.workloads.shim.Connect;
import projectionbench.workloads.shim.PlanFacts;
import projectionbench.workloads.timing.CpuProfile;
import projectionbench.workloads.timing.GeneratedCode;
import projectionbench.workloads.timing.Meter;

/**
 * A task with one right answer. Each {@code @Param} field of a subclass is an axis, and each
 * {@code @Benchmark} method is a strategy that hands its code to {@link #timed}. The first strategy
 * is the usual way to write the task, which the others are measured against.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(3)
@Warmup(iterations = 1, time = Request.ISOLATED_WARM_UP_SECONDS)
@Measurement(iterations = Request.ISOLATED_ITERATIONS, time = 1)
public abstract class Workload {
  private static final Map<String, Answer> ANSWERS = new HashMap<>();

  @Nullable Dataset<Row> lastFrame;
  private long callsSinceReset;

  /** Gets the input ready, outside the timing. It runs often: hold inputs with {@link Inputs}. */
  protected abstract void prepare();

  /** The right answer, worked out apart from the strategies. */
  protected abstract Answer answer();

  /** Throws {@link Refusal#badInput} if the user's file is wrong. Runs once, before any timing. */
  protected void validate() {}

  /** Runs after a call has thrown. Throws {@link StepFailure} if a user's step caused it. */
  protected void blameStep() {}

  /**
   * A fingerprint of each of a pipeline's steps, for a comparison to find the first that differs.
   */
  protected String stepFingerprints() {
    return "";
  }

  /** The code of one strategy, ready to paste, by language. */
  protected Map<String, String> rewrites(String strategyMethod) {
    return Collections.emptyMap();
  }

  /** Builds a frame with the strategy, then optimizes, plans and executes it. */
  protected final Dataset<Row> timed(Supplier<Dataset<Row>> strategy) {
    callsSinceReset++;
    try {
      lastFrame = Meter.call(strategy);
    } catch (Exception e) {
      if (!(e instanceof Refusal)) {
        Channel.send(Event.Kind.CHECKING);
        if (Connect.isOn()) {
          ConnectErrors.throwIfTooDeep(e);
          prepareOn(false);
        }
        blameStep();
      }
      throw e;
    }
    if (Connect.isOn() && !Connect.isClientFrame(lastFrame)) {
      throw Refusal.unsupported("it builds its frame on the classic session, not through Connect");
    }
    return lastFrame;
  }

  /** Makes the workload's inputs frames of the Connect client, or of the classic session. */
  private void prepareOn(boolean client) {
    Sessions.useClient(client);
    Inputs.track(this::prepare);
  }

  public final void validateInput() {
    Sessions.useClient(false);
    Sessions.requireExtensionClasses();
    validate();
  }

  @Setup(Level.Trial)
  public final void beforeTrial() {
    StdinWatchdog.hold();
    Channel.send(Event.Kind.PREPARING);
    Sessions.classic();
    prepareOn(false);
    resetRuleTimes();
  }

  @Setup(Level.Invocation)
  public final void beforeCall() {
    lastFrame = null;
    if (Connect.isOn()) {
      // A client frame remembers its schema, so each call gets new ones.
      Connect.get().resetPlanCache();
      prepareOn(true);
    }
    Inputs.releaseOthers();
    GeneratedCode.discard(Inputs.context());
    Channel.send(Event.Kind.CALLING);
    CpuProfile.beforeCall();
    Meter.beforeCall();
  }

  @TearDown(Level.Invocation)
  public final void afterCall() {
    CpuProfile.afterCall();
    Catalyst.awaitListeners();
    Meter.afterCall();
  }

  @TearDown(Level.Iteration)
  public final void afterIteration(IterationParams iteration) {
    if (iteration.getType() == IterationType.WARMUP) {
      resetRuleTimes();
    }
  }

  /** Examines the frame of the last timed call, so what is checked is what was timed. */
  @TearDown(Level.Trial)
  public final void afterTrial(BenchmarkParams benchmark) {
    Channel.send(Event.Kind.CHECKING);
    Request request = Channel.request();
    Dataset<Row> frame = Objects.requireNonNull(lastFrame, "the strategy did not call timed()");
    Event report = Event.of(Event.Kind.REPORT);
    if (request.rules) {
      report.ruleNanos = Catalyst.ruleTimes();
      report.ruleNanos.replaceAll((rule, nanos) -> nanos / callsSinceReset);
    }
    if (Connect.isOn() && (request.verify || request.explain || request.rewrite)) {
      frame = Connect.get().onServer(frame);
      prepareOn(false);
    }
    if (request.verify) {
      Answer expected = ANSWERS.computeIfAbsent(answerKey(benchmark), key -> answer());
      expected.require(frame);
      report.verified = PlanFacts.of(frame);
      report.verified.answer = expected.fingerprint();
      report.verified.inputFingerprint = Inputs.computeFingerprint();
      report.verified.stepAnswers = stepFingerprints();
      report.verified.uncheckedColumns = expected.uncheckedColumns();
    }
    if (request.explain) {
      report.plan = PlanFacts.text(frame);
    }
    if (request.rewrite) {
      String name = benchmark.getBenchmark();
      report.rewrites = rewrites(name.substring(name.lastIndexOf('.') + 1));
    }
    Channel.send(report);
  }

  private void resetRuleTimes() {
    Catalyst.resetRuleTimes();
    callsSinceReset = 0;
  }

  /** The same for every strategy of this workload at one size. */
  private String answerKey(BenchmarkParams benchmark) {
    return getClass()
        + benchmark.getParamsKeys().stream()
            .map(benchmark::getParam)
            .collect(joining(" ", " ", ""));
  }
}
