package projectionbench.harness.present.text;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.model.Params;
import projectionbench.harness.model.Workload;
import projectionbench.harness.store.Explanation;
import projectionbench.harness.store.Status;

/**
 * Whether a user's pipeline is worth changing, and the smallest change that is. It judges the
 * largest size at which anything worked.
 */
public final class PipelineAdvice {
  private static final String CHAIN = "with-column";
  private static final String LIBRARY = "layered";
  private static final String ONE_CALL = "with-columns";

  /** A smaller gain is not worth editing a job for. */
  private static final double WORTHWHILE = 2;

  private final Slice slice;
  private final Params size;
  private final Optional<Result> chain;

  /** The other strategies that gave the chain's rows, fastest first. */
  private final List<Result> alternatives;

  private PipelineAdvice(Slice slice, Params size) {
    this.slice = slice;
    this.size = size;
    chain = slice.at(size, CHAIN);
    alternatives =
        slice.at(size).stream()
            .filter(result -> result.ok() && !is(result, CHAIN) && !wasEverWrong(result))
            .sorted(Comparator.comparingDouble(Result::millis))
            .toList();
  }

  /** Empty unless the workload is a pipeline and some strategy gave the right answer. */
  static Optional<PipelineAdvice> of(Slice slice) {
    return slice.results().stream()
        .filter(result -> result.ok() && result.benchCase().workload().equals(Workload.PIPELINE))
        .map(result -> result.benchCase().params())
        .max(
            Comparator.comparingInt((Params params) -> sizeOn(params, "steps"))
                .thenComparingInt(params -> sizeOn(params, "rows")))
        .map(size -> new PipelineAdvice(slice, size));
  }

  /** The advice of a run, for a place that lists the run's cautions itself. */
  public static Optional<Recommendation> of(Analysis run) {
    return Slice.featured(run).stream()
        .flatMap(slice -> of(slice).stream())
        .map(advice -> advice.recommendation(List.of()))
        .findFirst();
  }

  /** The strategy to change to. One that needs no library and no new code comes first. */
  Optional<Result> pick() {
    List<Result> worthwhile = alternatives.stream().filter(this::isWorthwhile).toList();
    return Stream.of(ONE_CALL, LIBRARY)
        .flatMap(strategy -> worthwhile.stream().filter(result -> is(result, strategy)))
        .filter(result -> !changes(result).isEmpty())
        .findFirst()
        .or(() -> worthwhile.stream().findFirst());
  }

  /** The strategy that the files hold: the fastest that needs no library, if there is one. */
  Optional<Result> inFiles() {
    return pick()
        .filter(pick -> changes(pick).isEmpty())
        .or(() -> alternatives.stream().filter(result -> !is(result, LIBRARY)).findFirst())
        .or(() -> alternatives.stream().findFirst())
        .or(() -> chain.filter(Result::ok));
  }

  Map<String, String> code(Result result) {
    return slice
        .explanation(result.benchCase().strategy())
        .map(Explanation::rewrites)
        .orElse(Map.of());
  }

  /** The advice with the conditions of its measurement, for a place that shows nothing else. */
  Recommendation standingAlone() {
    return recommendation(Recommendation.conditions(slice, compared()));
  }

  private Optional<Result> shown() {
    return pick()
        .or(() -> alternatives.stream().filter(this::mayBeWorthwhile).findFirst())
        .or(() -> alternatives.stream().findFirst());
  }

  /** Whether no worthwhile gain is proven, and yet the run does not rule one out. */
  boolean isUndecided() {
    boolean finished = slice.side().run().manifest().learned().finished();
    return chain.isPresent()
        && pick().isEmpty()
        && (!finished || alternatives.stream().anyMatch(this::mayBeWorthwhile));
  }

  private boolean mayBeWorthwhile(Result alternative) {
    return gain(alternative).filter(gain -> !isBelowWorthwhile(gain)).isPresent();
  }

  private static boolean isBelowWorthwhile(Estimate gain) {
    return gain.hasInterval() && gain.high() < WORTHWHILE;
  }

  private List<Result> compared() {
    return Stream.concat(chain.stream(), shown().stream()).toList();
  }

  private Recommendation recommendation(List<String> conditions) {
    Optional<Result> pick = pick();
    Optional<Result> shown = shown();
    List<String> caveats = new ArrayList<>();
    pick.flatMap(this::noteOnFiles).ifPresent(caveats::add);
    caveats.addAll(otherVerdicts());
    caveats.addAll(conditions);
    return new Recommendation(
        Workload.PIPELINE,
        Text.slug(Workload.PIPELINE),
        verdict(),
        pick.flatMap(this::gain).map(gain -> Text.times(gain.value())).orElse(""),
        "On Spark %s, at %s: %s.%s%s"
            .formatted(
                slice.side(),
                Text.sizes(slice.workload(), size),
                compared().stream().map(Findings::does).collect(joining(" and ")),
                shown.flatMap(this::gain).map(PipelineAdvice::speedUp).orElse(""),
                shown.map(PipelineAdvice::sameRows).orElse("")),
        isUndecided() ? RerunCommand.addTimedForks(slice.side().run().manifest()) : null,
        pick.flatMap(this::change).stream().toList(),
        caveats);
  }

  private String verdict() {
    if (chain.isEmpty()) {
      return "No verdict, because " + CHAIN + " was not measured";
    } else if (isUndecided()) {
      return "Undecided";
    } else if (slice.at(size).size() == 1) {
      return "No verdict, because only " + CHAIN + " was measured";
    }
    return pick()
        .map(pick -> {
          if (changes(pick).isEmpty()) {
            return "Rewrite it as " + pick.benchCase().strategy();
          }
          return is(pick, LIBRARY) ? "Use the library" : "Use one withColumns";
        })
        .orElse("Leave it as it is");
  }

  private Optional<Recommendation.Change> change(Result pick) {
    String instruction =
        is(pick, LIBRARY)
            ? "Keep your calls, and make them on the library's chain (see docs/library.md):"
            : "No step reads another, so collect the names and columns in your loop, and make one"
                + " call:";
    return Optional.of(new Recommendation.Change(instruction, changes(pick)))
        .filter(change -> !change.snippets().isEmpty());
  }

  private List<Rewrite> changes(Result result) {
    return Rewrite.inEachLanguage(result.benchCase().strategy(), code(result), ".change");
  }

  private Optional<String> noteOnFiles(Result pick) {
    String files = "rewrite.java, rewrite.scala and rewrite.py, beside the report";
    return inFiles()
        .filter(written -> isWorthwhile(written) && !code(written).isEmpty())
        .map(written ->
            written.equals(pick)
                ? "Every step is written out in " + files + "."
                : "With no library, %s. Its code is in %s."
                    .formatted(Findings.does(written), files));
  }

  private List<String> otherVerdicts() {
    return Slice.all(slice.side().run(), slice.workload()).stream()
        .flatMap(other -> of(other).stream())
        .filter(other -> !other.verdict().equals(verdict()))
        .collect(groupingBy(PipelineAdvice::verdict, LinkedHashMap::new, toList()))
        .entrySet()
        .stream()
        .map(same ->
            same.getValue().stream()
                .map(other -> other.slice.side().name())
                .collect(joining(", ", "On ", ": " + same.getKey() + ".")))
        .toList();
  }

  private static String speedUp(Estimate gain) {
    String worthwhile = Text.roundTimes(WORTHWHILE);
    String doubt = "";
    if (isBelowWorthwhile(gain)) {
      doubt = ", which is less than " + worthwhile;
    } else if (!gain.isClearlyAboveOne() || gain.value() < WORTHWHILE) {
      doubt = ", so a gain of " + worthwhile + " is neither proven nor ruled out";
    }
    return " Speed-up " + Text.times(gain) + doubt + ".";
  }

  private static String sameRows(Result result) {
    return " It gave the same rows" + Findings.uncheckedColumns(List.of(result)) + ".";
  }

  private Optional<Estimate> gain(Result alternative) {
    return chain.filter(Result::ok).map(usual -> usual.measured().over(alternative.measured()));
  }

  /** Where the chain fails, any strategy that works is worthwhile. */
  private boolean isWorthwhile(Result alternative) {
    return gain(alternative)
        .map(gain -> gain.isClearlyAboveOne() && gain.value() >= WORTHWHILE)
        .orElse(chain.isPresent());
  }

  private boolean wasEverWrong(Result result) {
    return slice.side().run().results().stream()
        .anyMatch(other ->
            is(other, result.benchCase().strategy()) && other.status() == Status.WRONG_RESULT);
  }

  private static boolean is(Result result, String strategy) {
    return result.benchCase().strategy().equals(strategy);
  }

  private static int sizeOn(Params params, String axis) {
    return params.has(axis) ? params.size(axis) : 0;
  }
}
