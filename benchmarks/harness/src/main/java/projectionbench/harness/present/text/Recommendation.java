package projectionbench.harness.present.text;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.analyse.Advice;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.model.Method;

/**
 * Which strategy to use for one workload, in words.
 *
 * @param figure the speed-up, when it is proven; else empty
 * @param rerun the command that adds evidence, if there is too little for a verdict
 * @param changes what to write in a pipeline's code, if the change is only a few lines
 * @param caveats what could change the reader's mind
 */
public record Recommendation(
    String workload,
    String anchor,
    String headline,
    String figure,
    String evidence,
    @Nullable RerunCommand rerun,
    List<Change> changes,
    List<String> caveats) {
  /** A sentence, and its code in each language. */
  record Change(String instruction, List<Rewrite> snippets) {}

  public static Recommendation of(Slice slice) {
    return PipelineAdvice.of(slice)
        .map(PipelineAdvice::standingAlone)
        .or(() -> slice.advice().map(advice -> of(slice, advice)))
        .orElseGet(() -> noneWorked(slice));
  }

  private static Recommendation noneWorked(Slice slice) {
    String name = slice.workload().name();
    String failures =
        slice.at(slice.headline()).stream().map(Findings::does).collect(joining("; ", "", "."));
    return new Recommendation(
        name, Text.slug(name), "No strategy worked", "", failures, null, List.of(), List.of());
  }

  private static Recommendation of(Slice slice, Advice advice) {
    Result usual = advice.usual();
    Result best = advice.best();
    Estimate gain = advice.speedUp();
    boolean keep = best.equals(usual);
    boolean unproven = Findings.isUnproven(advice);
    String headline;
    if (slice.at(slice.headline()).size() == 1) {
      headline = "Only " + slice.advised() + " was measured";
    } else if (keep) {
      headline = "Keep " + slice.advised();
    } else {
      headline = (unproven ? "No proven gain from " : "Use ") + slice.advised();
    }
    String times =
        keep ? Findings.does(best) : Findings.does(usual) + " and " + Findings.does(best);
    String sizes = Text.sizes(slice.workload(), slice.headline());
    return new Recommendation(
        slice.workload().name(),
        Text.slug(slice.workload().name()),
        headline,
        keep || unproven || gain == null ? "" : Text.times(gain.value()),
        "On Spark %s, %s%s.%s"
            .formatted(
                slice.side(),
                sizes.isEmpty() ? "" : "at " + sizes + ": ",
                times,
                keep || gain == null ? "" : " Speed-up " + Text.times(gain) + "."),
        null,
        List.of(),
        caveats(slice, advice));
  }

  private static List<String> caveats(Slice slice, Advice advice) {
    List<String> caveats = new ArrayList<>();
    Advice.Threshold from = advice.mattersFrom();
    if (from != null) {
      caveats.add("It matters from " + Text.size(from.axis(), from.size()) + ".");
    }
    if (!advice.faster().isEmpty()) {
      caveats.add(
          "Faster at this size, but not at every size: "
              + Findings.strategies(advice.faster())
              + ".");
    }
    if (!advice.asGood().isEmpty()) {
      caveats.add("As good at this size: " + Findings.strategies(advice.asGood()) + ".");
    }
    slice.results().stream()
        .filter(Findings::triedAndFailed)
        .filter(cell -> cell.benchCase().strategy().equals(slice.advised()))
        .findFirst()
        .map(it ->
            Findings.does(it) + " at " + Text.sizes(slice.workload(), it.benchCase().params()))
        .ifPresent(failure -> caveats.add(failure + "."));
    Slice.all(slice.side().run(), slice.workload()).stream()
        .filter(other -> other.advice().isPresent() && !other.advised().equals(slice.advised()))
        .collect(
            groupingBy(
                Slice::advised, LinkedHashMap::new, mapping(it -> it.side().name(), joining(", "))))
        .forEach(
            (pick, sides) -> caveats.add("On " + sides + " the recommendation is " + pick + "."));
    caveats.addAll(conditions(slice, List.of(advice.usual(), advice.best())));
    return caveats;
  }

  /** Returns caveats about how these cells were measured. */
  static List<String> conditions(Slice slice, List<Result> compared) {
    List<String> caveats = new ArrayList<>();
    if (slice.side().run().plan().method().mode() == Method.Mode.COLD) {
      caveats.add("Times are of the first call in a fresh JVM.");
    }
    if (!slice.side().run().manifest().learned().finished()) {
      caveats.add("From an unfinished run.");
    }
    String warnings = Findings.warnings(compared);
    if (!warnings.isEmpty()) {
      caveats.add("Warnings: " + warnings + ".");
    }
    return caveats;
  }
}
