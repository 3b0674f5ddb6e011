package projectionbench.workloads.jobs;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import projectionbench.workloads.channel.Channel;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Axis;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.measure.StepFailure;
import projectionbench.workloads.pipeline.FrameCalls;
import projectionbench.workloads.pipeline.PipelineAnswer;
import projectionbench.workloads.pipeline.PipelineInput;
import projectionbench.workloads.pipeline.ReferenceChain;
import projectionbench.workloads.pipeline.ResolvedSteps;
import projectionbench.workloads.pipeline.Rewrites;
import projectionbench.workloads.pipeline.SparkErrors;
import projectionbench.workloads.pipeline.StepValues;
import projectionbench.workloads.pipeline.Udfs;
import projectionbench.workloads.protocol.Event;
import projectionbench.workloads.protocol.PipelineSpec;
import projectionbench.workloads.protocol.Switches;
import projectionbench.workloads.shim.TempViews;
import projectionbench.workloads.steps.Step;
import projectionbench.workloads.strategies.Strategies;

/**
 * Your own chain of steps, from a pipeline file, written in every way that keeps its meaning. The
 * chain as you wrote it is the right answer.
 */
public class Pipeline extends StepWorkload {
  /** Checking steps costs an analysis each, and {@code prepare()} runs often. */
  private static final Map<String, ResolvedSteps> RESOLVED = new HashMap<>();

  private static final Map<String, String> FINGERPRINTS = new HashMap<>();

  /** Steps to run, counted from the first. */
  @Param("10")
  @Axis(max = 20_000)
  public int steps;

  /** Rows to generate when the pipeline names no file. */
  @Param("1000")
  @Axis(max = 1_000_000_000)
  public int rows;

  @SuppressWarnings("NullAway.Init") // load() runs first.
  private ResolvedSteps resolved;

  private Strategy lastTimed = Strategies::withColumn;

  @Override
  protected void validate() {
    PipelineSpec spec = spec();
    Udfs.register(spec.udfs);
    PipelineInput source = new PipelineInput(spec.input);
    Dataset<Row> sample = source.validated(file(), spec.steps);
    // The harness asks for this separately, because a step may fail on some runtimes only.
    if (Channel.request().verify) {
      sendNotes(source.describe(sample));
      try {
        validateSteps(resolve(sample, spec, spec.steps.size()));
      } catch (StepFailure failure) {
        throw Refusal.badInput(failure.getMessage() + ": " + SparkErrors.ofStep(failure));
      }
    }
  }

  private static void sendNotes(List<String> notes) {
    Event report = Event.of(Event.Kind.REPORT);
    report.notes = notes;
    Channel.send(report);
  }

  private void validateSteps(ResolvedSteps all) {
    sendNotes(all.notes);
    prepare();
    if (resolved.rowsMayVary) {
      answer();
    } else {
      blameStep();
    }
  }

  /** Replacing a view makes Spark compare the two plans, so a call must not find the last one's. */
  @Setup(Level.Invocation)
  public void dropViews() {
    if (steps().stream().anyMatch(step -> !step.isPlain())) {
      TempViews.drop(Sessions.get(), FrameCalls.VIEW);
      TempViews.drop(Sessions.get(), Strategies.VIEW);
    }
  }

  @Override
  protected void blameStep() {
    new ReferenceChain(input, resolved).result();
  }

  @Override
  protected Dataset<Row> load() {
    PipelineSpec spec = spec();
    Dataset<Row> frame = new PipelineInput(spec.input).load(file(), rows);
    resolved = resolve(frame, spec, Math.min(steps, spec.steps.size()));
    return frame;
  }

  @Override
  protected List<Step> steps() {
    return resolved.steps();
  }

  @Override
  protected Answer answer() {
    return PipelineAnswer.of(input, resolved);
  }

  @Override
  protected String stepFingerprints() {
    return FINGERPRINTS.computeIfAbsent(
        steps + " " + rows + " " + file(), key -> StepValues.fingerprints(input, resolved));
  }

  @Override
  protected Dataset<Row> query(Strategy strategy) {
    lastTimed = strategy;
    return super.query(strategy);
  }

  @Override
  protected Map<String, String> rewrites(String strategyMethod) {
    return Rewrites.of(input, steps(), lastTimed.calls(input, steps()), spec().udfs);
  }

  private static ResolvedSteps resolve(Dataset<Row> frame, PipelineSpec spec, int count) {
    return RESOLVED.computeIfAbsent(
        count + " " + file(),
        key -> {
          Udfs.register(spec.udfs);
          return new ResolvedSteps(frame, spec.steps.subList(0, count));
        });
  }

  private static PipelineSpec spec() {
    try {
      return new ObjectMapper().readValue(new File(file()), PipelineSpec.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String file() {
    String file = System.getProperty(Switches.PIPELINE);
    if (file == null) {
      throw Refusal.badInput("the pipeline workload needs --pipeline FILE");
    }
    return file;
  }
}
