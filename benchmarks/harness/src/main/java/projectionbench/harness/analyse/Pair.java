package projectionbench.harness.analyse;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.analyse.Change.Match;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Plan;
import projectionbench.harness.stats.Rounds;
import projectionbench.harness.store.Facts;
import projectionbench.workloads.protocol.Metric;

/**
 * Two sides to compare.
 *
 * @param acceptsChangedAnswers whether the user declared a change of the answers to be intended
 */
public record Pair(Side baseline, Side candidate, boolean acceptsChangedAnswers) {
  public Pair(Side baseline, Side candidate) {
    this(baseline, candidate, false);
  }

  public Pair withChangedAnswersAccepted(boolean accepted) {
    return new Pair(baseline, candidate, accepted);
  }

  /** Runtimes that are called in turn meet the same machine, whose noise cancels in a ratio. */
  private boolean isPaired() {
    return baseline.run().manifest().equals(candidate.run().manifest())
        && mode(baseline) == Method.Mode.SHARED;
  }

  /** Compares the answers of a case that works on both sides. */
  AnswerOutcome compareAnswers(@Nullable Facts before, @Nullable Facts after) {
    if (before == null || after == null) {
      return AnswerOutcome.UNKNOWN;
    } else if (before.answer().equals(after.answer())) {
      return AnswerOutcome.SAME;
    } else if (acceptsChangedAnswers) {
      return AnswerOutcome.ACCEPTED;
    }
    return hasChangedInput(before, after) ? AnswerOutcome.INPUT_CHANGED : AnswerOutcome.DIFFERENT;
  }

  /**
   * A changed jar or pipeline is the code under test, so it counts only if it loads other rows.
   * Other rows from unchanged files do not count: they mean that a runtime reads them differently.
   */
  private boolean hasChangedInput(Facts before, Facts after) {
    if (before.inputFingerprint().isEmpty() || after.inputFingerprint().isEmpty()) {
      return checksumDiffers("input");
    }
    return before.hasOtherInputRowsThan(after) && hasChangedUserFiles();
  }

  /** Whether the user chose the same Spark, API, settings, JVM options and files for both sides. */
  public boolean hasSameSetup() {
    Plan.Setup before = baseline.findSetup();
    Plan.Setup after = candidate.findSetup();
    return before.id().spark().equals(after.id().spark())
        && before.id().hasSameApi(after.id())
        && before.settings().equals(after.settings())
        && before.jvmOptions().equals(after.jvmOptions())
        && !hasChangedUserFiles();
  }

  private boolean hasChangedUserFiles() {
    return Stream.of("input", "pipeline", Plan.JARS).anyMatch(this::checksumDiffers);
  }

  private boolean checksumDiffers(String key) {
    return !Objects.equals(
        baseline.run().plan().inputs().get(key), candidate.run().plan().inputs().get(key));
  }

  /** Why the sides' times say nothing of each other; empty when they can be compared. */
  public String whyNoTimes() {
    if (!countsTheSameWork()) {
      return "the times of a format 1 run leave out work that newer runs count";
    }
    return isSteady(baseline) || isSteady(candidate) ? "a --gate steady run has no warm times" : "";
  }

  /** Whether both sides counted bytes with escape analysis off, so that they hardly vary. */
  boolean hasExactAllocation() {
    return isSteady(baseline) && isSteady(candidate);
  }

  private boolean countsTheSameWork() {
    return baseline.run().manifest().timesWholeActions()
        == candidate.run().manifest().timesWholeActions();
  }

  List<Match> matches() {
    Map<Case, Result> after = candidate.results();
    Map<Case, LogMean> times = whyNoTimes().isEmpty() ? timeRatios() : Map.of();
    return baseline.results().values().stream()
        .filter(before -> after.containsKey(before.benchCase()))
        .map(before -> match(before, requireNonNull(after.get(before.benchCase())), times))
        .toList();
  }

  private Match match(Result before, Result after, Map<Case, LogMean> times) {
    Map<Metric, LogMean> ratios = new EnumMap<>(Metric.class);
    if (times.containsKey(before.benchCase())) {
      ratios.put(Metric.TIME, times.get(before.benchCase()));
    }
    boolean sameBytes = countsTheSameWork() && isSteady(baseline) == isSteady(candidate);
    if (sameBytes && before.has(Metric.ALLOC) && after.has(Metric.ALLOC)) {
      ratios.put(
          Metric.ALLOC,
          LogMean.of(after.measured().forkBytes()).over(LogMean.of(before.measured().forkBytes())));
    }
    return new Match(before, after, ratios);
  }

  private Map<Case, LogMean> timeRatios() {
    Map<Case, Measurement> before = baseline.measurements();
    Map<Case, Measurement> after = candidate.measurements();
    List<Case> both = before.keySet().stream().filter(after::containsKey).toList();
    if (isPaired()) {
      return judge(
          both,
          benchCase ->
              requireNonNull(after.get(benchCase))
                  .roundsOver(requireNonNull(before.get(benchCase))));
    }
    Map<Case, LogMean> below =
        judge(both, benchCase -> requireNonNull(before.get(benchCase)).rounds());
    Map<Case, LogMean> ratios =
        judge(both, benchCase -> requireNonNull(after.get(benchCase)).rounds());
    ratios.replaceAll((benchCase, above) -> above.over(requireNonNull(below.get(benchCase))));
    return ratios;
  }

  private static Map<Case, LogMean> judge(List<Case> cases, Function<Case, Rounds> rounds) {
    Map<Case, Rounds> family = new LinkedHashMap<>();
    cases.forEach(benchCase -> family.put(benchCase, rounds.apply(benchCase)));
    Noise noise = Noise.of(family.values());
    Map<Case, LogMean> judged = new LinkedHashMap<>();
    family.forEach((benchCase, cell) -> judged.put(benchCase, noise.estimate(cell)));
    return judged;
  }

  /** Cells that were timed together share their forks, so they are averaged in each round first. */
  List<LogMean> meanRatios(List<List<Case>> groups) {
    Map<Case, Measurement> before = baseline.measurements();
    Map<Case, Measurement> after = candidate.measurements();
    return groups.stream()
        .map(cases -> meanRatio(roundMeans(cases, after), roundMeans(cases, before)))
        .toList();
  }

  private LogMean meanRatio(double[] above, double[] below) {
    return isPaired()
        ? LogMean.ofLogs(
            IntStream.range(0, Math.min(above.length, below.length))
                .mapToDouble(round -> above[round] - below[round])
                .toArray())
        : LogMean.ofLogs(above).over(LogMean.ofLogs(below));
  }

  /** Each round's mean log time, for as many rounds as all the cells have. */
  private static double[] roundMeans(List<Case> cases, Map<Case, Measurement> side) {
    List<List<Double>> cells =
        cases.stream().map(benchCase -> requireNonNull(side.get(benchCase)).forkMillis()).toList();
    return IntStream.range(0, cells.stream().mapToInt(List::size).min().orElseThrow())
        .mapToObj(round -> cells.stream().mapToDouble(cell -> Math.log(cell.get(round))).toArray())
        .mapToDouble(StatUtils::mean)
        .toArray();
  }

  private static boolean isSteady(Side side) {
    return mode(side) == Method.Mode.STEADY;
  }

  private static Method.Mode mode(Side side) {
    return side.run().plan().method().mode();
  }
}
