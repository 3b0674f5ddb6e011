package projectionbench.workloads.protocol;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a worker tells the harness: a line of standard output, {@link #MARK} and then JSON. */
public final class Event {
  /** Sets events apart from whatever else Spark, JMH and the JVM print. */
  public static final String MARK = "@@projection-bench ";

  /**
   * PREPARING, CALLING and CHECKING announce a stage, so the harness knows what a silence means.
   */
  public enum Kind {
    READY,
    PREPARING,
    CALLING,
    CHECKING,
    REPORT,
    DONE,
    FAILED
  }

  /** Why a request failed. */
  public enum Cause {
    BAD_INPUT,
    UNSUPPORTED,
    WRONG_RESULT,
    STACK_OVERFLOW,
    TOO_DEEP,
    OUT_OF_MEMORY,
    OTHER
  }

  public Kind kind = Kind.REPORT;
  public @Nullable Environment environment;

  /** One JMH iteration, per call. */
  public @Nullable Map<Metric, Double> call;

  /** Sent with a call: the time that the JIT has worked since the JVM started. */
  public long jitMillis;

  public @Nullable Verified verified;
  public @Nullable Map<String, Long> ruleNanos;
  public @Nullable String plan;

  /** Code by language. */
  public @Nullable Map<String, String> rewrites;

  /** What JMH's profilers reported. */
  public @Nullable String profilerOutput;

  /** What the user should know about their input, although it is no mistake. */
  public @Nullable List<String> notes;

  public @Nullable Failure failure;

  public static Event of(Kind kind) {
    Event event = new Event();
    event.kind = kind;
    return event;
  }

  /** What the worker's JVM and session really have. */
  public static final class Environment {
    public String spark = "";
    public String scala = "";
    public String jdk = "";
    public String vm = "";
    public long heapBytes;
    public List<String> jvmFlags = new ArrayList<>();
    public Map<String, String> settings = new LinkedHashMap<>();
    public List<String> unknownSettings = new ArrayList<>();
  }

  /** The facts of a frame whose answer was right. */
  public static final class Verified {
    public String answer = "";

    /** A fingerprint of the input rows; empty if the workload loads none through Inputs. */
    public String inputFingerprint = "";

    /** For a pipeline, a word for each step with its line and a fingerprint of its values. */
    public String stepAnswers = "";

    /** The columns whose values vary from run to run, so that only their types were checked. */
    public List<String> uncheckedColumns = new ArrayList<>();

    public Map<Metric, Double> metrics = new LinkedHashMap<>();
    public Map<String, Long> copies = new LinkedHashMap<>();
    public List<String> fallbacks = new ArrayList<>();

    /** The start of the plan that ran; empty if it is not known. */
    public String physicalPlan = "";
  }

  /** A failed request. */
  public static final class Failure {
    public Cause cause = Cause.OTHER;
    public String message = "";

    /** The message without anything that may quote the user's data. */
    public String publicMessage = "";
  }
}
