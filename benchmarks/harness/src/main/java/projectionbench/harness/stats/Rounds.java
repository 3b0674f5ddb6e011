package projectionbench.harness.stats;

import java.util.List;

/**
 * One quantity, such as the ratio of two cells, in each round that measured it. Calls average out
 * within a round, but differences between JVMs do not, so the two variances are kept apart.
 */
public record Rounds(List<RoundMean> means) {
  public int size() {
    return means.size();
  }

  /** The degrees of freedom behind its own estimate of a pair's variance. */
  public int callDegrees() {
    return means.stream().mapToInt(RoundMean::degrees).sum();
  }

  /** A pair's variance, drawn towards a typical one that counts as so many degrees of freedom. */
  public double callVariance(double typical, double typicalDegrees) {
    double squares = means.stream().mapToDouble(RoundMean::squares).sum();
    return (typical * typicalDegrees + squares) / Math.max(1, typicalDegrees + callDegrees());
  }

  /** The mean of the rounds, each weighted by its precision. */
  public double mean(double callVariance, double forkVariance) {
    return variance(callVariance, forkVariance)
        * means.stream()
            .mapToDouble(round -> round.mean() * precision(round, callVariance, forkVariance))
            .sum();
  }

  /** The variance of that mean. */
  public double variance(double callVariance, double forkVariance) {
    return 1
        / means.stream().mapToDouble(round -> precision(round, callVariance, forkVariance)).sum();
  }

  private static double precision(RoundMean round, double callVariance, double forkVariance) {
    return 1 / Math.max(1e-12, forkVariance + callVariance / round.pairs());
  }
}
