package projectionbench.workloads.protocol;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the harness asks of a worker: one JMH run of one cell. It travels as a line of JSON. */
public final class Request {
  public static final int ISOLATED_WARM_UP_SECONDS = 60;
  public static final int ISOLATED_ITERATIONS = 5;

  /** The benchmark's class name, a dot, and its method. */
  public String benchmark = "";

  /** The method of the workload's first strategy. */
  public String baseline = "";

  public Map<String, String> params = new LinkedHashMap<>();

  /** Only checks the user's input or pipeline. Nothing is timed. */
  public boolean validateOnly;

  public int iterations = 1;

  /** JMH forks a JVM for this cell alone, as it would with no harness. */
  public boolean isolated;

  /** JMH's profilers for an isolated fork, each as {@code name} or {@code name:options}. */
  public List<String> jmhProfilers = new ArrayList<>();

  /** If not empty, the timed calls are sampled, and their stacks are written to this file. */
  public String stacksFile = "";

  /** Ends the JVM normally, so that its shutdown hooks run. */
  public boolean exit;

  /** Checks the answer and reports the plan's size. */
  public boolean verify;

  /** Reports the time spent in each Catalyst rule. */
  public boolean rules;

  /** Reports the plan's text. */
  public boolean explain;

  /** Reports the code of a pipeline in this strategy. */
  public boolean rewrite;
}
