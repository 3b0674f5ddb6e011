package projectionbench.harness.analyse;

import static org.apache.commons.math3.special.Gamma.trigamma;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.analysis.solvers.UnivariateSolverUtils;
import org.apache.commons.math3.stat.StatUtils;
import projectionbench.harness.stats.RoundMean;
import projectionbench.harness.stats.Rounds;

/**
 * Three variances of log time, estimated across many cells, since three forks say little of one.
 *
 * @param callVariance of a pair of calls, in a typical cell
 * @param callDegrees the degrees of freedom that this estimate adds to those of a cell's own calls
 * @param cellVariance of a cell from fork to fork, as when the JIT compiles its code differently
 * @param cellDegrees the degrees of freedom that it adds to a cell's own forks; fewer when cells
 *     differ
 * @param forkVariance of the mean of all cells from fork to fork, which more cells cannot reduce
 * @param forkEffects how far each round stood from the mean of all; empty if there were few cells
 * @param precision the sum of the cells' weights in those effects
 */
public record Noise(
    double callVariance,
    double callDegrees,
    double cellVariance,
    double cellDegrees,
    double forkVariance,
    List<Double> forkEffects,
    double precision) {

  /** Judges each quantity by its own rounds alone. */
  static final Noise UNKNOWN = new Noise(0, 0, 0, 0, 0, List.of(), 0);

  private static final int FEWEST_CELLS = 5;

  /**
   * The most degrees of freedom that a cell borrows from the others, since cells differ in noise.
   */
  private static final double MOST_CALL_DEGREES = 8;

  private static final double MOST_CELL_DEGREES = 20;

  static Noise of(Collection<Rounds> family) {
    int rounds = family.stream().mapToInt(Rounds::size).max().orElse(0);
    List<Rounds> cells = family.stream().filter(cell -> cell.size() == rounds).toList();
    if (rounds < 2 || cells.size() < FEWEST_CELLS) {
      return UNKNOWN;
    }
    List<Rounds> repeated = cells.stream().filter(cell -> cell.callDegrees() > 0).toList();
    double callVariance =
        repeated.stream().mapToDouble(cell -> cell.callVariance(0, 0)).average().orElse(0);
    double callDegrees =
        Math.min(MOST_CALL_DEGREES, repeated.stream().mapToInt(Rounds::callDegrees).sum());
    // Paule and Mandel: the variance at which the residuals are as large as the model expects.
    UnivariateFunction excess =
        cellVariance -> {
          Noise noise = fit(cells, callVariance, callDegrees, cellVariance);
          double misfit = cells.stream().mapToDouble(noise::misfit).sum();
          return misfit / ((cells.size() - 1.0) * (rounds - 1)) - 1;
        };
    double cellVariance =
        excess.value(0) <= 0 ? 0 : UnivariateSolverUtils.solve(excess, 0, 1000, 1e-8);
    Noise noise = fit(cells, callVariance, callDegrees, cellVariance);
    return new Noise(
        callVariance,
        callDegrees,
        cellVariance,
        noise.borrowedDegrees(cells),
        noise.forkVariance,
        noise.forkEffects,
        noise.precision);
  }

  /** Smyth's empirical Bayes (2004): the more the cells' variances differ, the less is borrowed. */
  private double borrowedDegrees(List<Rounds> cells) {
    double[] logs = cells.stream().mapToDouble(it -> Math.log(misfit(it) + 1e-9)).toArray();
    double excess = StatUtils.variance(logs) - trigamma((forkEffects.size() - 1) / 2.0);
    double most = Math.min(MOST_CELL_DEGREES, cells.size() / 5.0);
    return excess <= trigamma(most / 2)
        ? most
        : UnivariateSolverUtils.solve(each -> trigamma(each / 2) - excess, 1e-3, most);
  }

  private static Noise fit(
      List<Rounds> cells, double callVariance, double callDegrees, double cellVariance) {
    Noise own = new Noise(callVariance, callDegrees, cellVariance, 0, 0, List.of(), 0);
    double precision = cells.stream().mapToDouble(cell -> 1 / own.ownVariance(cell)).sum();
    double[] effects = new double[cells.get(0).size()];
    for (Rounds cell : cells) {
      double[] deviations = deviations(cell);
      double weight = 1 / own.ownVariance(cell) / precision;
      for (int round = 0; round < effects.length; round++) {
        effects[round] += weight * deviations[round];
      }
    }
    return new Noise(
        callVariance,
        callDegrees,
        cellVariance,
        0,
        StatUtils.variance(effects),
        Arrays.stream(effects).boxed().toList(),
        precision);
  }

  /** The quantity's mean, with the uncertainty from all three sources. */
  LogMean estimate(Rounds cell) {
    int rounds = cell.size();
    if (rounds != forkEffects.size()) {
      return LogMean.ofLogs(cell.means().stream().mapToDouble(RoundMean::mean).toArray());
    }
    double calls = cell.callVariance(callVariance, callDegrees);
    double forks = cellVariance + forkVariance;
    double common = forkVariance / rounds;
    // The forks' variance already holds this cell's share of its own.
    double notInCommon = 1 - Math.min(0.5, 1 / ownVariance(cell) / precision);
    double disagreement = (cellDegrees + misfit(cell)) / (cellDegrees + rounds - 1);
    double own = (cell.variance(calls, forks) - common) * notInCommon * Math.max(1, disagreement);
    return new LogMean(cell.mean(calls, forks), Math.sqrt(own), ownDegrees(cell))
        .over(new LogMean(0, Math.sqrt(common), rounds - 1));
  }

  /** The variance of one round's mean, apart from what all cells share. */
  private double ownVariance(Rounds cell) {
    double calls = cell.callVariance(callVariance, callDegrees);
    double perRound =
        cell.means().stream().mapToDouble(round -> calls / round.pairs()).average().orElseThrow();
    return Math.max(1e-12, cellVariance + perRound);
  }

  /** Satterthwaite's rule, for the part that calls explain and the part that they do not. */
  private double ownDegrees(Rounds cell) {
    double unexplained = cellVariance / ownVariance(cell);
    return 1
        / (Math.pow(unexplained, 2) / (cellDegrees + cell.size() - 1)
            + Math.pow(1 - unexplained, 2) / Math.max(1, callDegrees + cell.callDegrees()));
  }

  /** A cell's squared residuals over their expected size. On average it is the rounds less one. */
  private double misfit(Rounds cell) {
    double[] deviations = deviations(cell);
    return IntStream.range(0, deviations.length)
            .mapToDouble(round -> Math.pow(deviations[round] - forkEffects.get(round), 2))
            .sum()
        / ownVariance(cell);
  }

  private static double[] deviations(Rounds cell) {
    double mean = cell.means().stream().mapToDouble(RoundMean::mean).average().orElseThrow();
    return cell.means().stream().mapToDouble(round -> round.mean() - mean).toArray();
  }
}
