package projectionbench.harness.stats;

/** The sizes of change that verdicts are about, which the scheduler must know to settle them. */
public final class Thresholds {
  public static final double DEFAULT = 0.10;

  private static final double LARGE_SLOW_DOWN = 1.5;

  private Thresholds() {}

  /**
   * To be the same, a ratio's interval must stay within this factor of 1. At two thresholds, any
   * interval that reaches less than one threshold to each side can give a verdict.
   */
  public static double sameWithin(double threshold) {
    return Math.pow(1 + threshold, 2);
  }

  /** The slow-down that a gate must rule out before it passes. */
  public static double mustRuleOut(double threshold) {
    return Math.max(LARGE_SLOW_DOWN, 1 + 2 * threshold);
  }
}
