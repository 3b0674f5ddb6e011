package projectionbench.harness.store;

import java.util.Locale;

/** How a cell ended. */
public enum Status {
  OK,
  TIMEOUT,
  STACK_OVERFLOW,
  /** Spark Connect refused the plan for its depth. */
  TOO_DEEP,
  OUT_OF_MEMORY,
  FAILED,
  WRONG_RESULT,
  UNSUPPORTED,
  SKIPPED;

  /** Whether the strategy was able to try this size or a smaller one, and did not manage. */
  public boolean isFailure() {
    return this != OK && this != UNSUPPORTED;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
