package projectionbench.harness.present.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.analyse.Side;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Workload;

/**
 * The workloads whose recommendation differs between two sides. Noise often reorders strategies
 * that are about equally fast, so a difference counts as a change only with evidence.
 *
 * @param proven each change, with its evidence
 * @param unproven each other difference
 * @param compared how many workloads have a recommendation on both sides
 */
record AdviceChanges(List<String> proven, List<String> unproven, int compared) {
  static AdviceChanges of(Comparison comparison) {
    List<String> proven = new ArrayList<>();
    List<String> unproven = new ArrayList<>();
    int compared = 0;
    for (Workload workload : comparison.candidate().run().plan().workloads()) {
      Slice before = advised(comparison.baseline(), workload).orElse(null);
      Slice after = advised(comparison.candidate(), workload).orElse(null);
      if (before == null || after == null || !comparison.sides().whyNoTimes().isEmpty()) {
        continue;
      }
      compared++;
      String change = "%s from %s to %s".formatted(workload.name(), pick(before), pick(after));
      if (pick(before).equals(pick(after))) {
        continue;
      }
      if (workload.name().equals(Workload.PIPELINE)) {
        boolean undecided =
            Stream.of(before, after)
                .flatMap(slice -> PipelineAdvice.of(slice).stream())
                .anyMatch(PipelineAdvice::isUndecided);
        (undecided ? unproven : proven).add(change);
      } else {
        evidence(comparison, before, after)
            .ifPresentOrElse(
                why -> proven.add(change + " (" + why + ")"), () -> unproven.add(change));
      }
    }
    return new AdviceChanges(proven, unproven, compared);
  }

  /** Empty if no recommendation is proven to have changed. */
  String changed() {
    return proven.isEmpty() ? "" : "Recommendations changed: " + String.join("; ", proven) + ".";
  }

  /** Empty if there was nothing to compare. */
  String text() {
    if (unproven.isEmpty()) {
      return proven.isEmpty() && compared > 0 ? "No recommendation changed." : changed();
    }
    return Text.join(
        " ",
        changed(),
        "Recommendations that differ, though noise may be the cause: "
            + String.join("; ", unproven)
            + ".");
  }

  private static Optional<Slice> advised(Side side, Workload workload) {
    return Slice.of(side, workload.name())
        .filter(it -> it.advice().isPresent() && side.run().plan().purpose() == Plan.Purpose.RUN);
  }

  private static String pick(Slice slice) {
    return slice.workload().name().equals(Workload.PIPELINE)
        ? '"' + Recommendation.of(slice).headline() + '"'
        : slice.advised();
  }

  /** Finds a size at which the new pick started to work, or the old one fell behind it. */
  private static Optional<String> evidence(Comparison comparison, Slice before, Slice after) {
    for (Change now : changes(comparison, after).toList()) {
      String size = Text.sizes(after.workload(), now.benchCase().params());
      String at = size.isEmpty() ? "" : " at " + size;
      if (!now.baseline().ok() && now.candidate().ok()) {
        return Optional.of(after.advised() + " now works" + at);
      }
      Optional<String> fellBehind =
          changes(comparison, before)
              .filter(was -> was.benchCase().params().equals(now.benchCase().params()))
              .filter(was -> isBehind(was.candidate(), now.candidate()))
              .filter(was -> !isBehind(was.baseline(), now.baseline()))
              .map(was ->
                  Findings.does(was.candidate()) + " and " + Findings.does(now.candidate()) + at)
              .findFirst();
      if (fellBehind.isPresent()) {
        return fellBehind;
      }
    }
    return Optional.empty();
  }

  /** Returns the changes of the strategy that the slice recommends. */
  private static Stream<Change> changes(Comparison comparison, Slice slice) {
    return comparison.changes().stream()
        .filter(it -> it.benchCase().workload().equals(slice.workload().name()))
        .filter(it -> it.benchCase().strategy().equals(slice.advised()));
  }

  private static boolean isBehind(Result one, Result other) {
    return other.ok() && (!one.ok() || one.measured().over(other.measured()).isClearlyAboveOne());
  }
}
