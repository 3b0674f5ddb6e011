package projectionbench.harness.analyse;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.analysis.solvers.BrentSolver;
import org.apache.commons.math3.distribution.FDistribution;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.univariate.BrentOptimizer;
import org.apache.commons.math3.optim.univariate.SearchInterval;
import org.apache.commons.math3.optim.univariate.UnivariateObjectiveFunction;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import projectionbench.harness.analyse.Growth.Model;

/**
 * Fits {@code overhead + scale * n^k} and {@code overhead + scale * 2^(k n)} by relative error, and
 * says which the data supports. The interval of k comes from its profile likelihood.
 */
final class GrowthFit {
  private static final double FLAT_BELOW = 1.25;

  /**
   * A step or a kink in a mild curve can mimic an exponential; a real one grows by far more than
   * this.
   */
  private static final double EXPONENTIAL_FROM = 8;

  /** In units of the residual variance: the other model must be this much worse to be ruled out. */
  private static final double DECISIVE = 6;

  private final double[] sizes;
  private final double[] millis;
  private final double largest;
  private final int forks;

  /** Scatter between forks that neither the size nor a whole fork's speed explains. */
  private final double pureError;

  private final int degreesOfFreedom;

  private record Curve(double overhead, double scale, double error) {}

  private record Fit(Estimate exponent, Curve curve) {}

  /** Takes each fork's milliseconds by size, smallest size first. */
  static Growth of(Map<Integer, List<Double>> forksBySize) {
    if (forksBySize.size() < 3) {
      return Growth.unclear("fewer than 3 sizes worked");
    }
    return new GrowthFit(forksBySize).choose();
  }

  private GrowthFit(Map<Integer, List<Double>> forksBySize) {
    sizes = forksBySize.keySet().stream().mapToDouble(size -> size).toArray();
    largest = Collections.max(forksBySize.keySet());
    forks = forksBySize.values().stream().mapToInt(List::size).min().orElseThrow();
    double[][] logs =
        forksBySize.values().stream()
            .map(times -> times.stream().limit(forks).mapToDouble(Math::log).toArray())
            .toArray(double[][]::new);
    millis = new double[sizes.length];
    for (int size = 0; size < sizes.length; size++) {
      millis[size] = Math.exp(StatUtils.mean(logs[size]));
    }
    double scatter = 0;
    for (int fork = 0; fork < forks; fork++) {
      double[] offsets = new double[sizes.length];
      for (int size = 0; size < sizes.length; size++) {
        offsets[size] = logs[size][fork] - Math.log(millis[size]);
      }
      scatter += StatUtils.variance(offsets) * (sizes.length - 1);
    }
    pureError = scatter + 1e-9;
    degreesOfFreedom = (sizes.length - 1) * (forks - 1) + sizes.length - 3;
  }

  private Growth choose() {
    double rise = millis[millis.length - 1] / millis[0];
    if (StatUtils.max(millis) / StatUtils.min(millis) < FLAT_BELOW) {
      return new Growth(Model.FLAT, null, StatUtils.geometricMean(millis), 0, "");
    }
    if (rise < FLAT_BELOW || degreesOfFreedom == 0) {
      return Growth.unclear(rise < FLAT_BELOW ? "no steady rise" : "too few forks");
    }
    Fit power = fit((size, k) -> Math.pow(size / largest, k), 0.1, 8);
    Fit exponential =
        fit((size, k) -> Math.pow(2, k * (size - largest)), 0.2 / largest, 100 / largest);
    double variance = Math.min(power.curve.error, exponential.curve.error) / degreesOfFreedom;
    double forPower = (exponential.curve.error - power.curve.error) / variance;
    Estimate k = power.exponent;

    if (forPower < -DECISIVE && rise >= EXPONENTIAL_FROM && k.value() > 3) {
      double scale = exponential.curve.scale / Math.pow(2, exponential.exponent.value() * largest);
      return new Growth(
          Model.EXPONENTIAL, exponential.exponent, exponential.curve.overhead, scale, "");
    }
    String doubt = "";
    if (k.high() - k.low() > 1.5) {
      doubt = "too noisy, or too little growth above the overhead";
    } else if (forPower < DECISIVE && k.high() > 1.5) {
      doubt = "these sizes cannot tell a power law from an exponential";
    }
    double scale = power.curve.scale / Math.pow(largest, k.value());
    return new Growth(
        doubt.isEmpty() ? Model.POWER : Model.UNCLEAR, k, power.curve.overhead, scale, doubt);
  }

  private Fit fit(DoubleBinaryOperator shape, double from, double to) {
    UnivariateFunction error = logK -> curve(shape, Math.exp(logK)).error;
    double low = Math.log(from);
    double high = Math.log(to);
    double best =
        new BrentOptimizer(1e-6, 1e-6)
            .optimize(
                new MaxEval(500),
                new UnivariateObjectiveFunction(error),
                GoalType.MINIMIZE,
                new SearchInterval(low, high))
            .getPoint();
    double f = new FDistribution(null, 1, degreesOfFreedom).inverseCumulativeProbability(0.95);
    double allowed = error.value(best) * (1 + f / degreesOfFreedom);
    UnivariateFunction excess = logK -> error.value(logK) - allowed;
    BrentSolver solver = new BrentSolver(1e-5);
    return new Fit(
        new Estimate(
            Math.exp(best),
            Math.exp(excess.value(low) > 0 ? solver.solve(500, excess, low, best) : low),
            Math.exp(excess.value(high) > 0 ? solver.solve(500, excess, best, high) : high)),
        curve(shape, Math.exp(best)));
  }

  /** With k fixed the fit is linear. Neither the overhead nor the scale may be negative. */
  private Curve curve(DoubleBinaryOperator shape, double k) {
    // Dividing by the time makes errors relative: 1 = overhead / t + scale * shape / t.
    double[] ones = new double[sizes.length];
    double[] shapes = new double[sizes.length];
    SimpleRegression shapeOnOnes = new SimpleRegression(false);
    SimpleRegression onesAlone = new SimpleRegression(false);
    SimpleRegression shapeAlone = new SimpleRegression(false);
    for (int i = 0; i < sizes.length; i++) {
      ones[i] = 1 / millis[i];
      shapes[i] = shape.applyAsDouble(sizes[i], k) / millis[i];
      shapeOnOnes.addData(ones[i], shapes[i]);
      onesAlone.addData(ones[i], 1);
      shapeAlone.addData(shapes[i], 1);
    }
    // Regressing on what the overhead leaves of the shape never meets a singular matrix.
    SimpleRegression rest = new SimpleRegression(false);
    for (int i = 0; i < sizes.length; i++) {
      rest.addData(shapes[i] - shapeOnOnes.getSlope() * ones[i], 1);
    }
    double scale = Math.max(0, rest.getSlope());
    double overhead = onesAlone.getSlope() - scale * shapeOnOnes.getSlope();
    if (!(overhead >= 0)) {
      overhead = 0;
      scale = shapeAlone.getSlope();
    }
    double error = pureError;
    for (int i = 0; i < sizes.length; i++) {
      error +=
          forks * Math.pow(Math.log(Math.max(1e-9, overhead * ones[i] + scale * shapes[i])), 2);
    }
    return new Curve(overhead, scale, error);
  }
}
