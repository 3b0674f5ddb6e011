package projectionbench.workloads.measure;

/** A step of the user's pipeline fails, so no strategy is to blame. Only the cause quotes data. */
public final class StepFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private StepFailure(String message, Throwable cause) {
    super(message, cause);
  }

  /** This Spark cannot parse or analyse the step. */
  public static StepFailure rejected(String step, Throwable cause) {
    return new StepFailure(step, cause);
  }

  public static StepFailure onData(String step, Throwable cause) {
    return new StepFailure(step + " throws on this data", cause);
  }
}
