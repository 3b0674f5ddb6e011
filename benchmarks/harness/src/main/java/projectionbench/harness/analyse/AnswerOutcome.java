package projectionbench.harness.analyse;

/** The result of comparing one case's answer fingerprints on two sides. */
public enum AnswerOutcome {
  SAME,
  /** The answers differ, and no change of the input explains it. */
  DIFFERENT,
  /** The answers differ, and the user has accepted changed answers. */
  ACCEPTED,
  /** The answers differ, but so does the input, so neither is shown to be wrong. */
  INPUT_CHANGED,
  /** A side has no answer fingerprint. */
  UNKNOWN
}
