package projectionbench.recorder;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * Chooses the steps to capture, on the job's threads. The writer's thread masks, renders and parses
 * them, in the order in which the frames were analysed.
 */
final class StepCapture {
  /** The report has no pipeline for a shorter chain. */
  private static final int MIN_CHAIN_LENGTH = 10;

  private static final int LONG_CHAIN_LENGTH = 50;

  /** After so many steps, only long chains are captured, which bounds the cost to the job. */
  private static final int MAX_SHORT_CHAIN_STEP_COUNT = 2000;

  private static final long MAX_CHARACTER_COUNT = 8_000_000;

  private final boolean masked;
  private final RecordWriter writer;
  private final NameMasker names;
  private final AtomicInteger stepCount = new AtomicInteger();
  private final AtomicLong characterCount = new AtomicLong();

  StepCapture(boolean masked, RecordWriter writer) {
    this.masked = masked;
    this.writer = writer;
    names = new NameMasker(masked);
  }

  /** Must see every analysis, since a name may be introduced long before a chain reads it. */
  void registerNames(List<LogicalPlan> newOperators, CallSite site) {
    if (masked) {
      NameOrigins origins = new NameOrigins(newOperators);
      writer.submit(() -> origins.register(names, site.getOperation()));
    }
  }

  void capture(Frame frame, LogicalPlan plan) {
    Frame previous = frame.previous;
    if (previous == null || characterCount.get() >= MAX_CHARACTER_COUNT) {
      return;
    }
    boolean acceptsShortChains = stepCount.get() < MAX_SHORT_CHAIN_STEP_COUNT;
    if (previous.captured
        || frame.steps >= (acceptsShortChains ? MIN_CHAIN_LENGTH : LONG_CHAIN_LENGTH)) {
      captureChain(frame, plan);
    } else if (acceptsShortChains
        && Plans.projectList(plan).stream().anyMatch(Step::buildsStruct)) {
      List<LogicalPlan> operators = new ArrayList<>();
      LogicalPlan input = collectOperators(frame, plan, operators);
      Step step = new Step(frame, operators, input);
      if (step.overwritesStruct()) {
        writer.add(step.summarize());
      }
    }
  }

  /** Captures the frame's step, and the uncaptured steps before it. Its plan holds them all. */
  private void captureChain(Frame last, LogicalPlan plan) {
    Deque<Step> steps = new ArrayDeque<>();
    LogicalPlan root = plan;
    for (Frame frame = last; frame.previous != null && !frame.captured; frame = frame.previous) {
      frame.captured = true;
      List<LogicalPlan> operators = new ArrayList<>();
      root = collectOperators(frame, root, operators);
      steps.addFirst(new Step(frame, operators, root));
    }
    stepCount.addAndGet(steps.size());
    steps.forEach(step -> writer.submit(() -> writeStep(step)));
  }

  /** Adds the frame's own operators to {@code operators}, and returns the plan below them. */
  private static LogicalPlan collectOperators(
      Frame frame, LogicalPlan root, List<LogicalPlan> operators) {
    LogicalPlan node = root;
    while (operators.size() < frame.operators) {
      operators.add(node);
      node = Plans.children(node).get(0);
    }
    return node;
  }

  private void writeStep(Step step) {
    // A lost or failed task may have been the one that registered a private name.
    if (writer.hasLostEvents()) {
      names.maskNewNames();
    }
    Event event = step.describe(names, masked);
    characterCount.addAndGet(event.countCharacters());
    writer.add(event);
  }
}
