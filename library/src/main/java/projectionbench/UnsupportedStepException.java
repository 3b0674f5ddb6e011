package projectionbench;

/**
 * Signals that a step cannot be analysed apart from the plan below it. The message is a reason for
 * {@link FallbackLog}, so it contains no column name or value.
 */
final class UnsupportedStepException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final String reason;

  UnsupportedStepException(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }
}
