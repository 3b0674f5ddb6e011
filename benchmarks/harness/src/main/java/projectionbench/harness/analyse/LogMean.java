package projectionbench.harness.analyse;

import java.util.List;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A mean of logarithms, or a difference of two, with what Student's t needs. Noise multiplies a
 * time, so logarithms are where it is close to normal.
 */
public record LogMean(double mean, double standardError, double degreesOfFreedom) {
  /** One value for each fork: calls within a fork are not independent. */
  public static LogMean of(List<Double> forks) {
    return ofLogs(forks.stream().mapToDouble(value -> Math.log(Math.max(value, 1e-9))).toArray());
  }

  static LogMean ofLogs(double[] logs) {
    // A minimum variance avoids a division by zero when all values are equal, as byte counts can
    // be.
    double variance = Math.max(StatUtils.variance(logs), 1e-12);
    return new LogMean(StatUtils.mean(logs), Math.sqrt(variance / logs.length), logs.length - 1);
  }

  /** The ratio of this to the other, by Welch's method. */
  public LogMean over(LogMean other) {
    double mine = standardError * standardError;
    double theirs = other.standardError * other.standardError;
    double degrees =
        Math.pow(mine + theirs, 2)
            / (mine * mine / degreesOfFreedom + theirs * theirs / other.degreesOfFreedom);
    return new LogMean(mean - other.mean, Math.sqrt(mine + theirs), degrees);
  }

  public Estimate estimate() {
    if (degreesOfFreedom == 0) {
      return Estimate.bare(Math.exp(mean));
    }
    double margin = student().inverseCumulativeProbability(0.975) * standardError;
    return new Estimate(Math.exp(mean), Math.exp(mean - margin), Math.exp(mean + margin));
  }

  /** Whether the estimate of this ratio is further than {@code threshold} from 1, either way. */
  boolean exceeds(double threshold) {
    return Math.abs(mean) > Math.log1p(threshold);
  }

  /** The two-sided p-value of "this ratio is 1". */
  double pValue() {
    return degreesOfFreedom == 0
        ? 1
        : 2 * student().cumulativeProbability(-Math.abs(mean) / standardError);
  }

  /** The same spread, as it would be with another number of forks on each side. */
  LogMean rescaled(int fromForks, int toForks) {
    return new LogMean(
        mean,
        standardError * Math.sqrt((double) fromForks / toForks),
        degreesOfFreedom * (toForks - 1) / (fromForks - 1));
  }

  private TDistribution student() {
    return new TDistribution(null, degreesOfFreedom);
  }
}
