package projectionbench.harness.analyse;

/** A metric on the candidate over the same on the baseline, and the verdict on it. */
public record Ratio(Estimate estimate, Verdict verdict) {
  static Ratio of(LogMean ratio, Verdict.Rule rule) {
    return new Ratio(ratio.estimate(), rule.judge(ratio));
  }

  static Ratio exact(double ratio, double threshold) {
    return new Ratio(Estimate.bare(ratio), Verdict.ofExact(ratio, threshold));
  }

  /** The largest ratio that the data allow, which is infinite if they give no bound. */
  public double atMost() {
    if (estimate.hasInterval()) {
      return estimate.high();
    }
    return verdict == Verdict.INCONCLUSIVE ? Double.POSITIVE_INFINITY : estimate.value();
  }
}
