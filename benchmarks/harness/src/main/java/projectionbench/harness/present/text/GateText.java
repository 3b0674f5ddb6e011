package projectionbench.harness.present.text;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import projectionbench.harness.analyse.AnswerOutcome;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.GateResult;
import projectionbench.workloads.protocol.Metric;

/** Says why a gate passed, failed or could not decide. */
public final class GateText {
  private static final String ACCEPT_HINT =
      " If the answers were meant to change, give compare --accept-changed-answers.";

  private GateText() {}

  public static List<Table> tables(GateResult result, int rows) {
    var wrong =
        result.wrongAnswers().stream().map(it -> Table.Row.of(it.cell()).with(it.message()));
    var doubtful =
        result.inDoubt().stream()
            .map(it -> Table.Row.of(it.candidate().cell(), ratios(result, it)));
    var unverified = result.unverified().stream().map(it -> Table.Row.of(it.candidate().cell()));
    String doubt = "Cells that may be " + Text.times(result.mustRuleOut()) + " worse";
    return switch (result.outcome()) {
      case PASSED -> List.of();
      case FAILED ->
          Table.filled(Table.of("Wrong answers", "cell", wrong).first(rows, "summary.csv"));
      case UNDECIDED ->
          Table.filled(
              Table.of("Cells whose answers were not compared", "cell", unverified)
                  .first(rows, "comparison.csv"),
              Table.of(doubt, "cell|ratio (95%)", doubtful).first(rows, "comparison.csv"));
    };
  }

  public static String outcome(GateResult result) {
    return switch (result.outcome()) {
      case PASSED -> "Gate passed: " + ruledOut(result);
      case FAILED ->
          "Gate failed: "
              + failures(result)
              + "."
              + (countChangedAnswers(result) == 0 ? "" : ACCEPT_HINT);
      case UNDECIDED ->
          "Gate undecided: "
              + Text.join("; ", describeUnverified(result), doubt(result))
              + "."
              + (result.unverified().isEmpty() ? "" : ACCEPT_HINT);
    };
  }

  /** Returns the outcome with the options that it is for, since a report outlives its command. */
  public static String describeWithOptions(GateResult result) {
    return "%s This is for --gate %s --threshold %s."
        .formatted(
            outcome(result),
            result.gate().name().toLowerCase(Locale.ROOT),
            Text.percent(result.threshold()));
  }

  private static String ruledOut(GateResult result) {
    String skipped = Text.count(result.unmeasured(), "cell");
    double worst = result.gate().atMost(result.measured().get(0));
    return "%s, nothing broke, and more than %s the %s is ruled out in %s.%s"
        .formatted(
            describeAnswers(result),
            Text.times(Math.max(1, worst)),
            result.gate().metrics().stream().map(GateText::name).collect(joining(" or ")),
            Text.count(result.measured().size(), "cell"),
            result.unmeasured() == 0
                ? ""
                : " Not compared, since a side lacks a result: " + skipped + ".");
  }

  private static String describeAnswers(GateResult result) {
    long same = countAnswers(result.measured(), AnswerOutcome.SAME);
    long accepted = countAnswers(result.measured(), AnswerOutcome.ACCEPTED);
    long unknown = countAnswers(result.measured(), AnswerOutcome.UNKNOWN);
    return Text.join(
        ", ",
        same == 0 ? "" : "answers are the same in " + Text.count(same, "cell"),
        accepted == 0 ? "" : "changed answers were accepted in " + Text.count(accepted, "cell"),
        unknown == 0 ? "" : "answers were not compared in " + Text.count(unknown, "cell"));
  }

  private static String describeUnverified(GateResult result) {
    long changed = countAnswers(result.unverified(), AnswerOutcome.INPUT_CHANGED);
    long unknown = countAnswers(result.unverified(), AnswerOutcome.UNKNOWN);
    return Text.join(
        "; ",
        changed == 0
            ? ""
            : "the input changed, so answers were not compared in " + Text.count(changed, "cell"),
        unknown == 0 ? "" : "a side stores no answer for " + Text.count(unknown, "cell"));
  }

  private static long countAnswers(List<Change> changes, AnswerOutcome outcome) {
    return changes.stream().filter(change -> change.answers() == outcome).count();
  }

  private static long countChangedAnswers(GateResult result) {
    return countAnswers(result.regressions(), AnswerOutcome.DIFFERENT);
  }

  private static String failures(GateResult result) {
    int wrong = result.wrongAnswers().size();
    long changed = countChangedAnswers(result);
    long cells = result.regressions().size() - changed;
    int groups = result.groupRegressions().size();
    return Text.join(
        "; ",
        wrong == 0 ? "" : "a wrong answer in " + Text.count(wrong, "cell"),
        changed == 0 ? "" : "a changed answer in " + Text.count(changed, "cell"),
        cells == 0 ? "" : "regressions in " + Text.count(cells, "cell"),
        groups == 0 ? "" : "a slower mean in " + groups + " of the sweeps and workloads");
  }

  private static String doubt(GateResult result) {
    if (!result.lacksMeasurements()) {
      return "";
    } else if (result.measured().isEmpty()) {
      return "no cell works on both sides, so nothing was measured";
    }
    return result.finished()
        ? "%s or worse cannot be ruled out in %s"
            .formatted(
                Text.times(result.mustRuleOut()), Text.count(result.inDoubt().size(), "cell"))
        : "a run is unfinished, and could hide any regression";
  }

  private static String ratios(GateResult result, Change change) {
    List<String> ratios = new ArrayList<>();
    for (Metric metric : result.gate().metrics()) {
      Estimate ratio = change.ratio(metric);
      ratios.add(name(metric) + " " + (ratio == null ? "not compared" : Text.times(ratio)));
    }
    return String.join(", ", ratios);
  }

  private static String name(Metric metric) {
    return switch (metric) {
      case ALLOC -> "allocation";
      case OPTIMIZED_EXPRESSIONS -> "plan size";
      default -> metric.label();
    };
  }
}
