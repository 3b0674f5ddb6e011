package projectionbench.harness.analyse;

/** A value with its 95% interval. The bounds are NaN when there is too little data for one. */
public record Estimate(double value, double low, double high) {
  public static Estimate bare(double value) {
    return new Estimate(value, Double.NaN, Double.NaN);
  }

  public boolean hasInterval() {
    return !Double.isNaN(low);
  }

  /** Whether a ratio passes the default threshold, with an interval that excludes 1. */
  public boolean isClearlyAboveOne() {
    return value > 1 + Verdict.DEFAULT_THRESHOLD && low > 1;
  }

  public Estimate inverse() {
    return new Estimate(1 / value, 1 / high, 1 / low);
  }

  public boolean contains(double other) {
    return low <= other && other <= high;
  }
}
