package projectionbench.harness.present.text;

import static projectionbench.harness.present.text.CellLists.formatSentence;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import projectionbench.harness.analyse.AnswerOutcome;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Gate;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.analyse.Side;
import projectionbench.harness.analyse.Verdict;
import projectionbench.harness.stats.Thresholds;
import projectionbench.harness.store.Environment;
import projectionbench.harness.store.Status;

/** A comparison in a few lines: times, answers, what broke, and recommendations. */
public final class Conclusion {
  private static final String LARGER = "More allocation or a larger plan in ";
  private static final Pattern STEP = Pattern.compile("step \\d+ \\(line \\d+\\)");

  private Conclusion() {}

  /** Leads with the largest changes in time, unless something broke or an answer is in doubt. */
  public static List<String> of(Comparison comparison) {
    String whyNoTimes = comparison.sides().whyNoTimes();
    String largest = TimeChanges.describeLargest(comparison);
    boolean correct =
        comparison.count(Verdict.BROKE) == 0
            && comparison.filterChanges(Conclusion::hasWrongAnswer).isEmpty()
            && comparison.filterChanges(Change::bothOk).stream()
                .allMatch(it -> it.answers() == AnswerOutcome.SAME);
    String answers = describeAnswers(comparison, " in every cell that works on both sides (%s)");
    Stream<String> lead =
        correct
            ? Stream.of(largest, answers, describeStatuses(comparison))
            : Stream.of(answers, describeStatuses(comparison), largest);
    Stream<String> costs =
        whyNoTimes.isEmpty()
            ? Stream.of(
                StringUtils.defaultIfEmpty(
                    describeTimes(comparison, Verdict.SLOWER), "Nothing is proven slower."),
                StringUtils.defaultIfEmpty(
                    describeTimes(comparison, Verdict.FASTER), "Nothing is proven faster."),
                describeUnproven(comparison),
                AdviceChanges.of(comparison).text())
            : Stream.of(
                "Times were not compared, because " + whyNoTimes + ".",
                StringUtils.defaultIfEmpty(
                    describeSteady(comparison, Verdict.SLOWER),
                    "No cell is proven to allocate more or to have a larger plan."));
    return Stream.concat(lead, costs).filter(line -> !line.isEmpty()).toList();
  }

  /** Returns the statement that goes above the conclusion if the sides' JDKs differ. */
  public static Optional<String> warnOfDifferentJdks(Comparison comparison) {
    Environment before = findEnvironment(comparison.baseline()).orElse(null);
    Environment after = findEnvironment(comparison.candidate()).orElse(null);
    if (before == null || after == null || before.jdk().equals(after.jdk())) {
      return Optional.empty();
    }
    String jdks =
        "%s ran on JDK %s and %s on JDK %s"
            .formatted(comparison.baseline(), before.jdk(), comparison.candidate(), after.jdk());
    return Optional.of(
        comparison.sides().hasSameSetup()
            ? "The JDKs differ: " + jdks + "."
            : "This measures two changes at once: "
                + jdks
                + ", so the JDK may cause any difference.");
  }

  private static Optional<Environment> findEnvironment(Side side) {
    return side.run().manifest().environment(side.runtime());
  }

  /** Returns whether the answers agree and what is proven to have changed, on one line. */
  static String changesOnly(Comparison comparison) {
    boolean timed = comparison.sides().whyNoTimes().isEmpty();
    String changes =
        Text.join(
            " ",
            describeBroken(comparison),
            formatSentence(
                "Now works in ", comparison.filterChanges(it -> it.verdict() == Verdict.FIXED)),
            timed
                ? describeTimes(comparison, Verdict.SLOWER)
                : describeSteady(comparison, Verdict.SLOWER),
            timed
                ? describeTimes(comparison, Verdict.FASTER)
                : describeSteady(comparison, Verdict.FASTER),
            AdviceChanges.of(comparison).changed());
    long inconclusive = timed ? comparison.count(Verdict.INCONCLUSIVE) : 0;
    return Text.join(
        " ",
        warnOfDifferentJdks(comparison).orElse(""),
        describeAnswers(comparison, ""),
        changes.isEmpty() ? "No change is proven." : changes,
        inconclusive == 0 ? "" : "Inconclusive: " + Text.count(inconclusive, "cell") + ".");
  }

  /** If all answers are the same, {@code scopeFormat} is formatted with the number of cells. */
  private static String describeAnswers(Comparison comparison, String scopeFormat) {
    List<Change> wrong = comparison.filterChanges(Conclusion::hasWrongAnswer);
    if (wrong.isEmpty() && comparison.filterChanges(Change::bothOk).isEmpty()) {
      return "Answers were not compared, because no cell works on both sides.";
    }
    String exceptions =
        Text.join(
            " ",
            formatSentence("Answers are wrong or differ in ", wrong),
            formatSentence(
                "Changed answers were accepted in ",
                filterByAnswers(comparison, AnswerOutcome.ACCEPTED)),
            formatSentence(
                "The input changed, so answers were not compared in ",
                filterByAnswers(comparison, AnswerOutcome.INPUT_CHANGED)),
            formatSentence(
                "A side stores no answer, so answers were not compared in ",
                filterByAnswers(comparison, AnswerOutcome.UNKNOWN)));
    if (!exceptions.isEmpty()) {
      return exceptions;
    }
    List<Change> same = filterByAnswers(comparison, AnswerOutcome.SAME);
    return "Answers are the same%s%s."
        .formatted(
            scopeFormat.formatted(same.size()),
            Findings.uncheckedColumns(same.stream().flatMap(Conclusion::streamResults).toList()));
  }

  private static List<Change> filterByAnswers(Comparison comparison, AnswerOutcome outcome) {
    return comparison.filterChanges(change -> change.bothOk() && change.answers() == outcome);
  }

  private static boolean hasWrongAnswer(Change change) {
    return change.answersDiffer()
        || streamResults(change).anyMatch(it -> it.status() == Status.WRONG_RESULT);
  }

  private static String describeStatuses(Comparison comparison) {
    long fixed = comparison.count(Verdict.FIXED);
    long unmeasured = comparison.count(Verdict.UNMEASURED);
    return Text.join(
        " ",
        StringUtils.defaultIfEmpty(describeBroken(comparison), "Nothing broke."),
        fixed == 0 ? "" : formatWorkingCount(fixed) + " only on " + comparison.candidate() + ".",
        unmeasured == 0 ? "" : formatWorkingCount(unmeasured) + " on neither side.");
  }

  private static String formatWorkingCount(long cellCount) {
    return Text.count(cellCount, "cell") + (cellCount == 1 ? " works" : " work");
  }

  private static String describeBroken(Comparison comparison) {
    return formatSentence(
        "Broke: ",
        comparison.filterChanges(it -> it.verdict() == Verdict.BROKE),
        cells -> describeFailure(cells.getFirst()));
  }

  private static String describeFailure(Change change) {
    if (change.answersDiffer()) {
      return "gives another answer" + change.firstStep();
    }
    // A pipeline's failure message starts with the step that caused it.
    Matcher step = STEP.matcher(change.candidate().message());
    return Text.outcome(change.candidate().status())
        + (step.lookingAt() ? " at " + step.group() : "");
  }

  private static String describeTimes(Comparison comparison, Verdict verdict) {
    return new TimeChanges(comparison, verdict).describe();
  }

  private static String describeSteady(Comparison comparison, Verdict verdict) {
    return formatSentence(
        verdict == Verdict.SLOWER ? LARGER : "Less allocation or a smaller plan in ",
        comparison.filterChanges(it -> it.verdict(Gate.STEADY) == verdict));
  }

  private static String describeUnproven(Comparison comparison) {
    long same = comparison.count(Verdict.SAME);
    List<Change> inconclusive =
        comparison.filterChanges(it -> it.verdict() == Verdict.INCONCLUSIVE);
    double worst = inconclusive.stream().mapToDouble(Gate.TIME::atMost).max().orElse(0);
    String sameText =
        "Unchanged: %s, with a slow-down of %s ruled out."
            .formatted(
                Text.count(same, "cell"),
                Text.times(Thresholds.sameWithin(comparison.threshold())));
    String bound =
        Double.isInfinite(worst)
            ? "which need more than one fork to get an interval"
            : "with a slow-down of more than " + Text.times(Math.max(1, worst)) + " ruled out";
    return Text.join(
        " ",
        same == 0 ? "" : sameText,
        inconclusive.isEmpty()
            ? "No time is inconclusive."
            : "Inconclusive: " + Text.count(inconclusive.size(), "cell") + ", " + bound + ".");
  }

  private static Stream<Result> streamResults(Change change) {
    return Stream.of(change.baseline(), change.candidate());
  }
}
