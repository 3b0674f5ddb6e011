package projectionbench.harness.present.text;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import projectionbench.harness.analyse.Advice;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.store.Status;

/** Sentences that claim no more than the intervals allow. */
public final class Findings {
  private Findings() {}

  public static boolean triedAndFailed(Result result) {
    return result.status().isFailure() && result.status() != Status.SKIPPED;
  }

  /** Whether the advised strategy is another than the usual one, but not proven faster. */
  static boolean isUnproven(Advice advice) {
    Estimate gain = advice.speedUp();
    return !advice.best().equals(advice.usual()) && gain != null && !gain.isClearlyAboveOne();
  }

  /** Returns the main finding at one size, if possible about the first and the advised strategy. */
  public static String contrast(List<Result> point, String advised) {
    List<Result> working =
        point.stream()
            .filter(Result::ok)
            .sorted(Comparator.comparingDouble(Result::millis))
            .toList();
    Result usual =
        point.stream()
            .filter(it -> it.status() != Status.UNSUPPORTED)
            .findFirst()
            .orElse(point.get(0));
    if (working.isEmpty()) {
      // Not "no strategy works": others may not have been tried at this size.
      return does(usual);
    }
    Result fastest = working.get(0);
    Result contender =
        working.stream()
            .filter(each -> each.benchCase().strategy().equals(advised))
            .filter(each -> !each.measured().over(fastest.measured()).isClearlyAboveOne())
            .findFirst()
            .orElse(fastest);
    if (!usual.ok()) {
      return does(usual) + " and " + does(contender);
    }
    Result slowest = working.get(working.size() - 1);
    for (Result slow : List.of(usual, slowest)) {
      Estimate lag = slow.measured().over(contender.measured());
      if (lag.isClearlyAboveOne()) {
        return gain(slow.benchCase().strategy(), lag.inverse(), contender.benchCase().strategy());
      }
    }
    Optional<Result> failed = point.stream().filter(Findings::triedAndFailed).findFirst();
    if (failed.isPresent() || working.size() == 1) {
      return failed.map(each -> does(each) + " and ").orElse("") + does(contender);
    }
    String doubt =
        fastest.measured().time().hasInterval() ? ", with no proven winner" : " in a single fork";
    return "the strategies take " + Text.durations(fastest.millis(), slowest.millis()) + doubt;
  }

  /** Such as {@code select takes 30 ms} or {@code sql times out}. */
  static String does(Result result) {
    String what =
        result.ok() ? "takes " + Text.duration(result.millis()) : Text.outcome(result.status());
    return result.benchCase().strategy() + " " + what;
  }

  /** Describes a strategy's speed-up over the usual one. */
  public static String gain(String strategy, Estimate gain, String usual) {
    if (gain.isClearlyAboveOne()) {
      return "%s is %s as fast as %s".formatted(strategy, Text.times(gain.value()), usual);
    }
    if (!gain.hasInterval()) {
      return "one fork cannot prove %s faster than %s".formatted(strategy, usual);
    }
    return gain.inverse().isClearlyAboveOne()
        ? "%s takes %s as long as %s".formatted(strategy, Text.times(1 / gain.value()), usual)
        : "%s is not proven faster than %s".formatted(strategy, usual);
  }

  /** Describes a proven change between two runtimes of one run. */
  public static String change(Change change) {
    String strategy = change.benchCase().strategy();
    RuntimeId before = change.baseline().cell().runtime();
    RuntimeId after = change.candidate().cell().runtime();
    Estimate ratio = change.ratio();
    if (change.answersDiffer()) {
      return "%s gives different answers on %s and %s%s"
          .formatted(strategy, before, after, change.firstStep());
    }
    if (ratio == null) {
      String was = Text.outcome(change.baseline().status());
      String is = Text.outcome(change.candidate().status());
      return "%s %s on %s and %s on %s".formatted(strategy, was, before, is, after);
    }
    return (ratio.value() > 1
            ? "%s takes %s as long on %s as on %s"
            : "%s is %s as fast on %s as on %s")
        .formatted(strategy, Text.times(Math.max(ratio.value(), 1 / ratio.value())), after, before);
  }

  /** Qualifies a statement that rows are the same; empty when every column was checked. */
  public static String uncheckedColumns(List<Result> results) {
    String columns =
        results.stream()
            .flatMap(result -> Stream.ofNullable(result.facts()))
            .flatMap(facts -> facts.uncheckedColumns().stream())
            .distinct()
            .collect(joining(", "));
    return columns.isEmpty() ? "" : ", apart from values that vary from run to run, in " + columns;
  }

  static String strategies(List<Result> results) {
    return results.stream().map(result -> result.benchCase().strategy()).collect(joining(", "));
  }

  /** Such as {@code noisy (3 cells), still warming up (1 cell)}; empty if there are none. */
  static String warnings(List<Result> results) {
    return results.stream()
        .filter(Result::ok)
        .distinct()
        .flatMap(result -> result.measured().warnings().stream())
        .collect(groupingBy(warning -> warning, TreeMap::new, counting()))
        .entrySet()
        .stream()
        .map(each -> each.getKey() + " (" + Text.count(each.getValue(), "cell") + ")")
        .collect(joining(", "));
  }
}
