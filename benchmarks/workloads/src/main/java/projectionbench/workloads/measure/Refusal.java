package projectionbench.workloads.measure;

import projectionbench.workloads.protocol.Event.Cause;

/** A failure that a workload or strategy explains itself. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Cause why;

  private Refusal(Cause why, String message) {
    super(message);
    this.why = why;
  }

  /** The user's file or pipeline is wrong. The message goes to the terminal and is never stored. */
  public static Refusal badInput(String message) {
    return new Refusal(Cause.BAD_INPUT, message);
  }

  /** This strategy cannot express the workload on this runtime. The reason is published. */
  public static Refusal unsupported(String reason) {
    return new Refusal(Cause.UNSUPPORTED, reason);
  }

  static Refusal wrongResult(String difference) {
    return new Refusal(Cause.WRONG_RESULT, difference);
  }

  static Refusal stackOverflow(String where) {
    return new Refusal(Cause.STACK_OVERFLOW, where);
  }

  static Refusal tooDeep(String limit) {
    return new Refusal(Cause.TOO_DEEP, limit);
  }

  public Cause why() {
    return why;
  }
}
