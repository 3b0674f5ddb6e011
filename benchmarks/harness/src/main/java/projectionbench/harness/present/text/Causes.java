package projectionbench.harness.present.text;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Measurement;
import projectionbench.harness.store.Facts;
import projectionbench.workloads.protocol.Metric;

/** Says which phase and which Catalyst rules explain a change in a cell's time. */
public final class Causes {
  private Causes() {}

  /** The change must be one that is slower or faster. */
  static String of(Change change) {
    return Text.join("; ", phase(change), describeFallbacks(change), rules(change));
  }

  public static String rules(Change change) {
    return change.movedRules().stream().map(Causes::rule).collect(joining("; "));
  }

  // Only the slowest rules are recorded, so 0 does not mean that a rule took no time.
  private static String rule(Change.RuleMove move) {
    String before = Text.duration(move.baselineMillis());
    String after = Text.duration(move.candidateMillis());
    if (move.baselineMillis() == 0) {
      return move.rule() + " now takes " + after + " and was not among the slowest rules before";
    }
    return move.candidateMillis() == 0
        ? move.rule() + " took " + before + " and is no longer among the slowest rules"
        : move.rule() + " went from " + before + " to " + after;
  }

  /**
   * Names the phases, and any change of fallback, behind most of the time that these cells lost or
   * gained. The cells must all be slower, or all faster.
   */
  static String summarize(List<Change> changes) {
    double halfMillis = sumMillis(changes, Change::deltaMillis) / 2;
    List<String> phases = new ArrayList<>();
    double explainedMillis = 0;
    for (Metric phase : rankPhases(changes)) {
      phases.add(phase.label());
      explainedMillis += sumMillis(changes, change -> computeDeltaMillis(change, phase));
      if (explainedMillis > halfMillis) {
        break;
      }
    }
    String fallbacks =
        changes.stream()
            .flatMap(change -> findChangedFallbacks(change).stream())
            .distinct()
            .filter(fallback ->
                halfMillis
                    < sumMillis(
                        changes,
                        change ->
                            findChangedFallbacks(change).contains(fallback)
                                ? change.deltaMillis()
                                : 0))
            .collect(joining(" and "));
    String label =
        isFaster(changes.getFirst())
            ? ", without the earlier fallback: "
            : ", after a new fallback: ";
    return "mostly the %s %s%s"
        .formatted(
            String.join(" and ", phases),
            phases.size() == 1 ? "phase" : "phases",
            fallbacks.isEmpty() ? "" : label + fallbacks);
  }

  /** Orders the phases by the milliseconds that they moved in the direction of the changes. */
  private static List<Metric> rankPhases(List<Change> changes) {
    return Metric.of(Metric.Kind.PHASE).stream()
        .sorted(
            Comparator.comparingDouble(
                phase -> -sumMillis(changes, change -> computeDeltaMillis(change, phase))))
        .toList();
  }

  /** Sums time differences, so that a move in the direction of its change counts as positive. */
  private static double sumMillis(List<Change> changes, ToDoubleFunction<Change> deltaMillis) {
    return changes.stream()
        .mapToDouble(change -> (isFaster(change) ? -1 : 1) * deltaMillis.applyAsDouble(change))
        .sum();
  }

  private static boolean isFaster(Change change) {
    return change.logRatio() < 0;
  }

  private static double computeDeltaMillis(Change change, Metric phase) {
    Measurement before = change.baseline().measured();
    Measurement after = change.candidate().measured();
    return millis(after, phase, before) - millis(before, phase, after);
  }

  /** If one side counts compiling as execution, as old Sparks do, both sides are made to. */
  private static double millis(Measurement cell, Metric phase, Measurement other) {
    if (other.phases().contains(Metric.COMPILE)) {
      return cell.of(phase);
    }
    return switch (phase) {
      case COMPILE -> 0;
      case EXECUTE -> cell.of(phase) + cell.of(Metric.COMPILE);
      default -> cell.of(phase);
    };
  }

  private static String phase(Change change) {
    Measurement before = change.baseline().measured();
    Measurement after = change.candidate().measured();
    Metric most = rankPhases(List.of(change)).getFirst();
    return "the %s phase went from %s to %s"
        .formatted(
            most.label(),
            Text.duration(millis(before, most, after)),
            Text.duration(millis(after, most, before)));
  }

  private static String describeFallbacks(Change change) {
    String label = isFaster(change) ? "earlier fallback is gone: " : "new fallback: ";
    return findChangedFallbacks(change).stream()
        .map(fallback -> label + fallback)
        .collect(joining(", "));
  }

  /** Returns the fallbacks from generated code that only the slower side has. */
  private static List<String> findChangedFallbacks(Change change) {
    Facts slower = (isFaster(change) ? change.baseline() : change.candidate()).facts();
    Facts faster = (isFaster(change) ? change.candidate() : change.baseline()).facts();
    return slower == null || faster == null
        ? List.of()
        : slower.fallbacks().stream()
            .filter(fallback -> !faster.fallbacks().contains(fallback))
            .toList();
  }
}
