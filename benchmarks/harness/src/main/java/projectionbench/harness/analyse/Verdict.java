package projectionbench.harness.analyse;

import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import projectionbench.harness.stats.Thresholds;

/** How a cell, a sweep or a workload changed, from worst to best. */
public enum Verdict {
  BROKE,
  SLOWER,
  FIXED,
  FASTER,
  INCONCLUSIVE,
  SAME,
  /** The cell works on neither side. */
  UNMEASURED;

  /** A smaller change than this is not reported. */
  public static final double DEFAULT_THRESHOLD = Thresholds.DEFAULT;

  private static final double FALSE_DISCOVERY_RATE = 0.05;

  /** The one rule for calling a change, in a family of ratios that are judged together. */
  public record Rule(double threshold, double largestPValue) {
    /** Controls false discoveries across the family, by Benjamini and Hochberg's method. */
    public static Rule across(Collection<LogMean> ratios, double threshold) {
      double[] pValues =
          ratios.stream()
              .mapToDouble(each -> each.exceeds(threshold) ? each.pValue() : 1)
              .toArray();
      Arrays.sort(pValues);
      int rank = pValues.length;
      while (rank > 1 && pValues[rank - 1] > FALSE_DISCOVERY_RATE * rank / pValues.length) {
        rank--;
      }
      return new Rule(threshold, FALSE_DISCOVERY_RATE * rank / Math.max(1, pValues.length));
    }

    public Verdict judge(LogMean ratio) {
      if (ratio.exceeds(threshold)) {
        return ratio.pValue() > largestPValue ? INCONCLUSIVE : direction(ratio.mean());
      }
      Estimate interval = ratio.estimate();
      double margin = Thresholds.sameWithin(threshold);
      return interval.low() > 1 / margin && interval.high() < margin ? SAME : INCONCLUSIVE;
    }

    /** Forks a side that would give a verdict if the ratio and its spread held; at most 100. */
    int forksNeeded(LogMean ratio, int forks) {
      int needed = Math.max(3, forks + 1);
      while (forks > 1 && needed < 100 && judge(ratio.rescaled(forks, needed)) == INCONCLUSIVE) {
        needed += 1 + needed / 10;
      }
      return Math.min(needed, 100);
    }
  }

  /** For a ratio that has no noise to speak of, such as that of two plans' sizes. */
  static Verdict ofExact(double ratio, double threshold) {
    return Math.abs(Math.log(ratio)) > Math.log1p(threshold) ? direction(Math.log(ratio)) : SAME;
  }

  private static Verdict direction(double logRatio) {
    return logRatio > 0 ? SLOWER : FASTER;
  }

  /** Whether something is shown to have changed, for better or worse. */
  public boolean isProven() {
    return this != SAME && this != INCONCLUSIVE && this != UNMEASURED;
  }

  public boolean isRegression() {
    return this == BROKE || this == SLOWER;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
