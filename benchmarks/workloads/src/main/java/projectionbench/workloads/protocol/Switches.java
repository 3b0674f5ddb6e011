package projectionbench.workloads.protocol;

/** The system properties that configure a worker JVM. */
public final class Switches {
  /** The path of the user's data file, for a workload that takes one. */
  public static final String INPUT = "projectionbench.input";

  /** The path of a {@link PipelineSpec} as JSON. */
  public static final String PIPELINE = "projectionbench.pipeline";

  /** The path of a properties file of Spark settings. A file keeps secrets out of {@code ps}. */
  public static final String SETTINGS = "projectionbench.settings";

  /** A folder that the worker deletes if the harness dies. */
  public static final String SCRATCH = "projectionbench.scratch";

  /** True when the timed call must be the JVM's first Spark job. */
  public static final String COLD = "projectionbench.cold";

  /** True when strategies run through Spark Connect. */
  public static final String CONNECT = "projectionbench.connect";

  /** True when JMH forks a JVM for each cell, so the worker itself needs no session. */
  public static final String ISOLATED = "projectionbench.isolated";

  /** The {@link Request} being served, as Base64 JSON. Plain JMH runs have none. */
  public static final String REQUEST = "projectionbench.request";

  private Switches() {}
}
