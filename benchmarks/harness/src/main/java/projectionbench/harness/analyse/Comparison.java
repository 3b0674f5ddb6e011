package projectionbench.harness.analyse;

import static java.util.stream.Collectors.toCollection;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import projectionbench.harness.analyse.Change.Match;
import projectionbench.harness.analyse.Growth.Model;
import projectionbench.harness.model.Case;
import projectionbench.workloads.protocol.Metric;

/**
 * What changed from one side to another.
 *
 * @param changes worst verdict first
 * @param groups each workload, and then each sweep
 * @param growthChanges sweeps whose model changed, or whose exponents' intervals do not overlap
 */
public record Comparison(
    Pair sides,
    double threshold,
    List<Change> changes,
    List<GroupChange> groups,
    List<GrowthChange> growthChanges,
    List<Side.Difference> differences,
    List<Case> onlyInBaseline,
    List<Case> onlyInCandidate) {

  /** The same sweep on both sides. */
  public record GrowthChange(Series baseline, Series candidate) {}

  /** Judges all the pairs as one family, so that more pairs do not mean more false alarms. */
  public static List<Comparison> of(List<Pair> pairs, double threshold) {
    List<List<Match>> matches = pairs.stream().map(Pair::matches).toList();
    Map<Metric, Verdict.Rule> rules = new EnumMap<>(Metric.class);
    Function<Metric, Verdict.Rule> ruleOf =
        metric -> rules.computeIfAbsent(metric, key -> rule(matches, key, threshold));
    return IntStream.range(0, pairs.size())
        .mapToObj(i -> of(pairs.get(i), matches.get(i), ruleOf, threshold))
        .toList();
  }

  private static Verdict.Rule rule(List<List<Match>> matches, Metric metric, double threshold) {
    return Verdict.Rule.across(
        matches.stream()
            .flatMap(List::stream)
            .flatMap(match -> Stream.ofNullable(match.ratios().get(metric)))
            .toList(),
        threshold);
  }

  private static Comparison of(
      Pair pair, List<Match> matches, Function<Metric, Verdict.Rule> rules, double threshold) {
    Side baseline = pair.baseline();
    Side candidate = pair.candidate();
    Set<Case> timed =
        matches.stream()
            .filter(match -> match.ratios().containsKey(Metric.TIME))
            .map(match -> match.baseline().benchCase())
            .collect(toCollection(LinkedHashSet::new));
    return new Comparison(
        pair,
        threshold,
        matches.stream()
            .map(match -> Change.of(pair, match, rules))
            .sorted(
                Comparator.comparing((Change each) -> each.verdict())
                    .thenComparingDouble(each -> -Math.abs(each.logRatio())))
            .toList(),
        GroupChange.of(pair, timed, threshold),
        timed.isEmpty() ? List.of() : growthChanges(pair),
        baseline.differencesTo(candidate),
        onlyIn(baseline, candidate),
        onlyIn(candidate, baseline));
  }

  public Side baseline() {
    return sides.baseline();
  }

  public Side candidate() {
    return sides.candidate();
  }

  public List<GroupChange> groups(GroupChange.Kind kind) {
    return groups.stream().filter(group -> group.kind() == kind).toList();
  }

  /** Returns the changes that match, worst verdict first. */
  public List<Change> filterChanges(Predicate<Change> predicate) {
    return changes.stream().filter(predicate).toList();
  }

  public long count(Verdict verdict) {
    return changes.stream().filter(change -> change.verdict() == verdict).count();
  }

  private static List<Case> onlyIn(Side side, Side other) {
    Map<Case, Result> theirs = other.results();
    return side.results().keySet().stream()
        .filter(benchCase -> !theirs.containsKey(benchCase))
        .toList();
  }

  private static List<GrowthChange> growthChanges(Pair pair) {
    Map<List<Object>, Series> before = new LinkedHashMap<>();
    for (Series sweep : pair.baseline().run().series(pair.baseline().runtime())) {
      before.put(List.of(sweep.benchCase(), sweep.axis()), sweep);
    }
    List<GrowthChange> changes = new ArrayList<>();
    for (Series after : pair.candidate().run().series(pair.candidate().runtime())) {
      Series was = before.get(List.of(after.benchCase(), after.axis()));
      if (was != null && differ(was.growth(), after.growth())) {
        changes.add(new GrowthChange(was, after));
      }
    }
    return changes;
  }

  private static boolean differ(Growth before, Growth after) {
    if (before.model() != after.model()) {
      return Stream.of(before, after).anyMatch(growth -> growth.model() == Model.EXPONENTIAL);
    }
    Estimate was = before.exponent();
    Estimate is = after.exponent();
    return was != null && is != null && (was.high() < is.low() || is.high() < was.low());
  }
}
