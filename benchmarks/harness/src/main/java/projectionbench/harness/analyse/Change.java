package projectionbench.harness.analyse;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.model.Case;
import projectionbench.harness.store.Facts;
import projectionbench.harness.store.Status;
import projectionbench.workloads.protocol.Metric;

/**
 * One case on two sides.
 *
 * @param verdict on its status, its answer and its time
 * @param ratios of each gated metric that both sides have and that can be compared
 * @param forksNeeded for an inconclusive time, the forks a side that would settle it; else 0
 * @param movedRules the Catalyst rules that explain the change, largest move first
 * @param note what the verdict rests on, when it is not the ratio
 */
public record Change(
    Result baseline,
    Result candidate,
    Verdict verdict,
    AnswerOutcome answers,
    Map<Metric, Ratio> ratios,
    int forksNeeded,
    List<RuleMove> movedRules,
    String note) {

  private static final int RULES_NAMED = 3;

  /** A rule is named only if it explains at least this share of the change. */
  private static final double LEAST_SHARE = 0.1;

  /** A rule's milliseconds a call on each side; 0 where it was not among the longest. */
  public record RuleMove(String rule, double baselineMillis, double candidateMillis) {
    private double millis() {
      return candidateMillis - baselineMillis;
    }
  }

  /** A case's two results and its noisy ratios, before they are judged. */
  record Match(Result baseline, Result candidate, Map<Metric, LogMean> ratios) {}

  public Case benchCase() {
    return baseline.benchCase();
  }

  public boolean bothOk() {
    return baseline.ok() && candidate.ok();
  }

  /** The ratio of the times. */
  public @Nullable Estimate ratio() {
    return ratio(Metric.TIME);
  }

  public @Nullable Estimate ratio(Metric metric) {
    Ratio ratio = ratios.get(metric);
    return ratio == null ? null : ratio.estimate();
  }

  /** 0 when there is no ratio. */
  public double logRatio() {
    Estimate ratio = ratio();
    return ratio == null ? 0 : Math.log(ratio.value());
  }

  /** The candidate's milliseconds per call minus the baseline's. Both sides must be ok. */
  public double deltaMillis() {
    return candidate.millis() - baseline.millis();
  }

  /** The verdict on its status, its answer and the gate's metrics. */
  public Verdict verdict(Gate gate) {
    return bothOk() && !answersDiffer() ? gate.verdict(ratios) : verdict;
  }

  /** Whether the two sides each passed their own check, and yet gave different rows. */
  public boolean answersDiffer() {
    return answers == AnswerOutcome.DIFFERENT;
  }

  /**
   * Such as {@code , first at step 3 (line 8)}; empty if no step of a pipeline is known to differ.
   */
  public String firstStep() {
    return firstStep(baseline, candidate);
  }

  private static String firstStep(Result before, Result after) {
    Facts was = before.facts();
    Facts is = after.facts();
    String step = was == null || is == null ? "" : StepDifference.first(was, is);
    return step.isEmpty() ? "" : ", first at " + step;
  }

  /** Whether all that happened is that the later Spark has an API that the earlier one lacks. */
  public boolean becameSupported() {
    return baseline.status() == Status.UNSUPPORTED && candidate.ok();
  }

  /** Gives the verdicts, with one rule for each metric. */
  static Change of(Pair pair, Match match, Function<Metric, Verdict.Rule> rules) {
    Result before = match.baseline();
    Result after = match.candidate();
    if (!before.ok() || !after.ok()) {
      Result failed = after.ok() ? before : after;
      String note = before.status() + " to " + after.status() + ": " + failed.message();
      return new Change(
          before,
          after,
          statusVerdict(before, after),
          AnswerOutcome.UNKNOWN,
          Map.of(),
          0,
          List.of(),
          note);
    }
    Map<Metric, Ratio> ratios = ratios(pair, match, rules);
    AnswerOutcome answers = pair.compareAnswers(before.facts(), after.facts());
    Verdict verdict =
        answers == AnswerOutcome.DIFFERENT ? Verdict.BROKE : Gate.TIME.verdict(ratios);
    String note = describeAnswers(answers, before, after).orElseGet(pair::whyNoTimes);
    LogMean time = match.ratios().get(Metric.TIME);
    if (time == null) {
      return new Change(before, after, verdict, answers, ratios, 0, List.of(), note);
    }
    int forks = Math.min(before.measured().forks().size(), after.measured().forks().size());
    int needed =
        verdict == Verdict.INCONCLUSIVE ? rules.apply(Metric.TIME).forksNeeded(time, forks) : 0;
    List<RuleMove> moved = movedRules(before.measured(), after.measured());
    return new Change(before, after, verdict, answers, ratios, needed, moved, note);
  }

  private static Optional<String> describeAnswers(
      AnswerOutcome answers, Result before, Result after) {
    return switch (answers) {
      case SAME, UNKNOWN -> Optional.empty();
      case INPUT_CHANGED -> Optional.of("the input changed, so the answers were not compared");
      case ACCEPTED -> Optional.of("the answer changed, which was accepted");
      case DIFFERENT ->
          Optional.of(
              requireNonNull(before.facts()).hasOtherInputRowsThan(requireNonNull(after.facts()))
                  ? "the two sides load different input rows, and give different answers"
                  : "the two sides give different answers" + firstStep(before, after));
    };
  }

  private static Map<Metric, Ratio> ratios(
      Pair pair, Match match, Function<Metric, Verdict.Rule> rules) {
    Map<Metric, Ratio> ratios = new EnumMap<>(Metric.class);
    for (Metric metric : Gate.ALL.metrics()) {
      Verdict.Rule rule = rules.apply(metric);
      LogMean noisy = match.ratios().get(metric);
      Double was = match.baseline().metric(metric);
      Double is = match.candidate().metric(metric);
      if (noisy != null && !pair.hasExactAllocation()) {
        ratios.put(metric, Ratio.of(noisy, rule));
      } else if ((noisy != null || metric.kind == Metric.Kind.CHECK) && was != null && is != null) {
        ratios.put(metric, Ratio.exact(Math.max(1, is) / Math.max(1, was), rule.threshold()));
      }
    }
    return ratios;
  }

  private static Verdict statusVerdict(Result before, Result after) {
    if (after.status() == Status.WRONG_RESULT) {
      return Verdict.BROKE;
    }
    if (before.ok() == after.ok()) {
      return Verdict.UNMEASURED;
    }
    return before.ok() ? Verdict.BROKE : Verdict.FIXED;
  }

  private static List<RuleMove> movedRules(Measurement baseline, Measurement candidate) {
    Map<String, Double> before = baseline.ruleMillis();
    Map<String, Double> after = candidate.ruleMillis();
    double change = candidate.time().value() - baseline.time().value();
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .distinct()
        .map(rule ->
            new RuleMove(rule, before.getOrDefault(rule, 0.0), after.getOrDefault(rule, 0.0)))
        .filter(move -> move.millis() / change >= LEAST_SHARE)
        .sorted(Comparator.comparingDouble(move -> -Math.abs(move.millis())))
        .limit(RULES_NAMED)
        .toList();
  }
}
