package projectionbench.harness.run.schedule;

import projectionbench.harness.stats.Rounds;
import projectionbench.harness.stats.Thresholds;

/**
 * Why a cell should get another call in this round. This is the stopping rule.
 *
 * <p>A cell stops when its calls have reached a fixed precision, which does not depend on its
 * ratio, or when its ratio is several standard errors past the threshold, which chance almost never
 * does. It does not stop because it has just earned a verdict, so looking often adds no false ones.
 * One that is heading for a verdict with a wide margin only gives way to those that are not, and is
 * judged again in each round.
 */
enum StoppingRule {
  /** It has too few calls to be stored. */
  MINIMUM(1),
  /** It looks slower, perhaps by so much that no gate could pass. */
  ALARM(3),
  /** Its ratio is too imprecise for a verdict. */
  UNSETTLED(1),
  /** More calls would only narrow an interval. */
  PRECISION(0.5),
  /** It is heading for the verdict "slower", which is not yet beyond doubt. */
  SUSPECT(0.1),
  /** It is heading for another verdict. */
  SETTLED(0.05),
  NONE(0);

  /** The standard error that one round's calls aim for. Below it, differences between JVMs rule. */
  private static final double PRECISE = 0.04;

  private static final double CLEAR_ERRORS = 3;

  /** A slow-down fails builds, so it is measured for longer and in every fork. */
  private static final double CLEARLY_SLOWER_ERRORS = 6;

  /** A lone slow-down among hundreds of cells needs this many to count as a discovery. */
  private static final double SETTLED_SLOWER_ERRORS = 4;

  /** What is assumed of a pair's spread until a cell has shown its own. */
  private static final double TYPICAL_CALL_VARIANCE = 0.18 * 0.18;

  private static final double TYPICAL_DEGREES = 4;
  private static final double FORK_VARIANCE = 0.04 * 0.04;

  /** Its share of the time, against the others'. */
  final double weight;

  StoppingRule(double weight) {
    this.weight = weight;
  }

  /** Takes a cell's ratio to the same case on the baseline, and the rounds of the whole run. */
  static StoppingRule ofComparison(Rounds ratio, int rounds) {
    double logRatio = ratio.mean(callVariance(ratio), FORK_VARIANCE);
    double threshold = Math.log1p(Thresholds.DEFAULT);
    boolean slower = logRatio > threshold;
    if (isClear(ratio, slower ? CLEARLY_SLOWER_ERRORS : CLEAR_ERRORS)
        || isPrecise(ratio, slower ? 0.75 * PRECISE : PRECISE)) {
      return NONE;
    }
    double atMost = Math.exp(logRatio + 2.5 * error(ratio));
    if (slower && atMost >= Thresholds.mustRuleOut(Thresholds.DEFAULT)) {
      return ALARM;
    }
    // How far an interval may reach and still give a verdict: to 1, or to the bound of "same".
    double room = threshold + Math.abs(Math.abs(logRatio) - threshold);
    double finalError = error(ratio) * Math.sqrt(Math.min(1, ratio.size() / (double) rounds));
    if (room < (slower ? SETTLED_SLOWER_ERRORS : CLEAR_ERRORS) * finalError) {
      return UNSETTLED;
    }
    return slower ? SUSPECT : SETTLED;
  }

  /** Takes a strategy's ratio to the fastest one. A clear speed-up is still quoted as a figure. */
  static StoppingRule ofSpeedUp(Rounds ratio) {
    return isPrecise(ratio, PRECISE) ? NONE : isClear(ratio, CLEAR_ERRORS) ? PRECISION : UNSETTLED;
  }

  /** Takes the times of a cell that has nothing beside it. */
  static StoppingRule ofTime(Rounds time) {
    return isPrecise(time, PRECISE) ? NONE : UNSETTLED;
  }

  private static boolean isClear(Rounds ratio, double errors) {
    double size = Math.abs(ratio.mean(callVariance(ratio), FORK_VARIANCE));
    return size - Math.log1p(Thresholds.DEFAULT) >= errors * error(ratio);
  }

  private static boolean isPrecise(Rounds rounds, double error) {
    double pairs = rounds.means().get(rounds.size() - 1).pairs();
    return callVariance(rounds) / pairs <= error * error;
  }

  private static double error(Rounds ratio) {
    return Math.sqrt(ratio.variance(callVariance(ratio), FORK_VARIANCE));
  }

  private static double callVariance(Rounds rounds) {
    return rounds.callVariance(TYPICAL_CALL_VARIANCE, TYPICAL_DEGREES);
  }
}
