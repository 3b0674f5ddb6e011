package projectionbench.harness.model;

/** How cells are measured. The timeout bounds one call. */
public record Method(Mode mode, int forks, long timeoutMillis) {
  /** What a fork is used for. */
  public enum Mode {
    /** A warmed fork measures many cells. */
    SHARED,
    /** Each cell has an ordinary JMH fork of its own. */
    ISOLATED,
    /** Each cell is the first call in a fresh JVM. */
    COLD,
    /** One call a cell, to learn whether it works. The times are rough. */
    PROBE,
    /** A few calls a cell with no warm-up, for answers, bytes allocated and plan size alone. */
    STEADY;

    public boolean hasRoughTimes() {
      return this == PROBE || this == STEADY;
    }
  }
}
