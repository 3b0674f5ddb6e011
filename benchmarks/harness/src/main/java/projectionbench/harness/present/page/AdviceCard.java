package projectionbench.harness.present.page;

import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.model.Workload;
import projectionbench.harness.present.text.Recommendation;
import projectionbench.workloads.catalog.Examples;

/**
 * A recommendation, with code for the usual strategy and the recommended one.
 *
 * @param versions before and after; only one if they are the same strategy
 * @param open whether the code is shown at first, which it is when a change is recommended
 * @param examples false if the code is the benchmark's own source
 */
public record AdviceCard(
    Recommendation advice, List<Version> versions, boolean open, boolean examples) {
  /** One strategy's description and code. */
  record Version(String label, String strategy, String description, List<Snippet> snippets) {}

  /** The language is empty for a benchmark's source, which is shown whichever is chosen. */
  record Snippet(String language, String code) {
    String label() {
      return language.equals("python") ? "PySpark" : StringUtils.capitalize(language);
    }
  }

  public static AdviceCard of(Slice slice) {
    Recommendation advice = Recommendation.of(slice);
    Workload workload = slice.workload();
    // A pipeline's recommendation has code of its own.
    if (slice.advice().isEmpty() || workload.name().equals(Workload.PIPELINE)) {
      return new AdviceCard(advice, List.of(), false, false);
    }
    Examples examples = new Examples(workload.name());
    List<String> strategies = Stream.of(slice.usual(), slice.advised()).distinct().toList();
    boolean covered = strategies.stream().allMatch(examples::has);
    List<Version> versions =
        strategies.stream()
            .map(name -> {
              String label =
                  strategies.size() == 1 ? "" : name.equals(slice.usual()) ? "Before" : "After";
              return covered
                  ? example(label, name, examples)
                  : source(label, workload.strategy(name));
            })
            .toList();
    boolean usualFails = !slice.advice().get().usual().ok();
    return new AdviceCard(advice, versions, usualFails || !advice.figure().isEmpty(), covered);
  }

  String summary() {
    return versions.size() > 1 ? "Before and after" : "The code";
  }

  private static Version example(String label, String strategy, Examples examples) {
    var snippets =
        Examples.LANGUAGES.stream().map(it -> new Snippet(it, examples.code(strategy, it)));
    return new Version(label, strategy, examples.description(strategy), snippets.toList());
  }

  private static Version source(String label, Workload.Strategy strategy) {
    List<Snippet> snippets =
        strategy.code().isBlank() ? List.of() : List.of(new Snippet("", strategy.code()));
    return new Version(label, strategy.name(), strategy.summary(), snippets);
  }
}
