package projectionbench.harness.analyse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import projectionbench.harness.stats.RoundMean;
import projectionbench.harness.stats.Rounds;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.Timing;
import projectionbench.workloads.protocol.Metric;

/**
 * A cell's costs. A fork gives the geometric mean of its calls, and the cell that of its forks.
 *
 * @param time milliseconds a call
 * @param metrics those of a typical call; the phases add up to {@code time}
 * @param ruleMillis time a call in Catalyst's rules, longest first
 * @param forks what each fork saw, in order
 * @param speedUpNoise the noise in ratios between the strategies of its runtime
 */
public record Measurement(
    Estimate time,
    Map<Metric, Double> metrics,
    List<Double> forkMillis,
    List<Double> forkBytes,
    Map<String, Double> ruleMillis,
    List<Warning> warnings,
    List<Observation> forks,
    Noise speedUpNoise) {

  /** Forks whose times have a wider standard deviation than this make a cell noisy. */
  private static final double NOISY = Math.log(1.2);

  /** A reason to trust a measurement less. */
  public enum Warning {
    WARMING("still warming up"),
    NOISY("noisy"),
    FEW_FORKS("too few forks");

    private final String text;

    Warning(String text) {
      this.text = text;
    }

    @Override
    public String toString() {
      return text;
    }
  }

  static Measurement of(List<Observation> unordered, Noise speedUpNoise) {
    List<Observation> forks =
        unordered.stream().sorted(Comparator.comparingInt(Observation::round)).toList();
    List<Double> millis = perFork(forks, Timing::total, StatUtils::geometricMean);
    List<Double> bytes = perFork(forks, call -> call.of(Metric.ALLOC), new Median()::evaluate);
    LogMean logMean = LogMean.of(millis);
    Estimate time = logMean.estimate();

    List<Warning> warnings = new ArrayList<>();
    if (2 * forks.stream().filter(fork -> !fork.warm()).count() > forks.size()) {
      warnings.add(Warning.WARMING);
    }
    if (logMean.standardError() * Math.sqrt(forks.size()) > NOISY) {
      warnings.add(Warning.NOISY);
    }
    if (forks.size() < 3) {
      warnings.add(Warning.FEW_FORKS);
    }
    Map<Metric, Double> metrics = phases(forks, time.value());
    metrics.put(Metric.TIME, time.value());
    if (isMeasured(forks, Metric.ALLOC)) {
      metrics.put(Metric.ALLOC, Math.exp(LogMean.of(bytes).mean()));
    }
    return new Measurement(
        time, metrics, millis, bytes, rules(forks), warnings, forks, speedUpNoise);
  }

  /** 0 for a metric that was not measured. */
  public double of(Metric metric) {
    return metrics.getOrDefault(metric, 0.0);
  }

  /** The phases that were measured, in order. */
  public List<Metric> phases() {
    return Metric.of(Metric.Kind.PHASE).stream().filter(metrics::containsKey).toList();
  }

  /** How many times longer this takes than another cell of its runtime. */
  public Estimate over(Measurement other) {
    return speedUpNoise.estimate(roundsOver(other)).estimate();
  }

  Rounds rounds() {
    return new Rounds(
        forks.stream().map(fork -> RoundMean.of(fork.timings(), Timing::total)).toList());
  }

  /** The ratio to a cell that was timed beside this one, for as many rounds as both have. */
  Rounds roundsOver(Measurement other) {
    return new Rounds(
        IntStream.range(0, Math.min(forks.size(), other.forks.size()))
            .mapToObj(round ->
                RoundMean.ratio(
                    forks.get(round).timings(), other.forks.get(round).timings(), Timing::total))
            .toList());
  }

  public Estimate bytes() {
    return LogMean.of(forkBytes).estimate();
  }

  private static Map<Metric, Double> phases(List<Observation> forks, double total) {
    Map<Metric, Double> parts = new EnumMap<>(Metric.class);
    for (Metric phase : Metric.of(Metric.Kind.PHASE)) {
      if (isMeasured(forks, phase)) {
        parts.put(phase, sum(perFork(forks, call -> call.of(phase), StatUtils::mean)));
      }
    }
    double scale = total / Math.max(sum(parts.values()), 1e-9);
    parts.replaceAll((phase, millis) -> millis * scale);
    return parts;
  }

  private static boolean isMeasured(List<Observation> forks, Metric metric) {
    return forks.get(0).timings().get(0).metrics().containsKey(metric);
  }

  private static double sum(Collection<Double> values) {
    return values.stream().mapToDouble(value -> value).sum();
  }

  private static Map<String, Double> rules(List<Observation> forks) {
    Map<String, Double> means = new TreeMap<>();
    for (Observation fork : forks) {
      fork.ruleMillis().forEach((rule, ms) -> means.merge(rule, ms / forks.size(), Double::sum));
    }
    Map<String, Double> longestFirst = new LinkedHashMap<>();
    means.entrySet().stream()
        .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
        .forEach(rule -> longestFirst.put(rule.getKey(), rule.getValue()));
    return longestFirst;
  }

  private static List<Double> perFork(
      List<Observation> forks, ToDoubleFunction<Timing> metric, ToDoubleFunction<double[]> middle) {
    return forks.stream()
        .map(fork -> middle.applyAsDouble(fork.timings().stream().mapToDouble(metric).toArray()))
        .toList();
  }
}
