package projectionbench;

/** Says that the library cannot guarantee Spark's result for a pivot. Its message is the reason. */
final class PivotFallbackException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A clause for {@link FallbackLog}, without column names or values. */
  final String reason;

  PivotFallbackException(String reason) {
    super(reason);
    this.reason = reason;
  }
}
