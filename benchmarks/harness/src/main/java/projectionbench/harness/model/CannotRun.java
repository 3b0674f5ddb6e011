package projectionbench.harness.model;

import java.io.Serial;

/** A failure of the machine, the network or Spark. The command exits with 3. */
public final class CannotRun extends RuntimeException {
  @Serial private static final long serialVersionUID = 1;

  public CannotRun(String message) {
    super(message);
  }

  public CannotRun(String message, Throwable cause) {
    super(message, cause);
  }
}
