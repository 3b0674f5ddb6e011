package projectionbench.harness.present.chart;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Pair;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.analyse.Series;
import projectionbench.harness.analyse.Side;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.analyse.Verdict;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Params;
import projectionbench.harness.model.Plan;
import projectionbench.harness.present.draw.LinePlot;
import projectionbench.harness.present.text.Captions;
import projectionbench.harness.present.text.Findings;
import projectionbench.harness.present.text.Text;

/** One workload across the runtimes of a run. Titles come from verdicts, never from raw ratios. */
final class RuntimeCharts {
  private static final int RELEASES_FOR_A_TREND = 3;

  private final Analysis run;
  private final List<Side> sides;
  private final List<Comparison> againstFirst;
  private final List<Comparison> neighbours;

  RuntimeCharts(Analysis run, List<Comparison> againstFirst) {
    this.run = run;
    this.againstFirst = againstFirst;
    sides = run.plan().runtimeIds().stream().map(run::side).toList();
    long releases = sides.stream().map(side -> side.runtime().spark()).distinct().count();
    boolean trend = releases >= RELEASES_FOR_A_TREND || run.plan().purpose() == Plan.Purpose.BISECT;
    List<Pair> pairs = new ArrayList<>();
    Map<Boolean, Side> previousByApi = new HashMap<>();
    for (Side side : trend ? sides : List.<Side>of()) {
      Side previous = previousByApi.put(side.runtime().onConnect(), side);
      if (previous != null) {
        pairs.add(new Pair(previous, side));
      }
    }
    neighbours = Comparison.of(pairs, Verdict.DEFAULT_THRESHOLD);
  }

  /** Every strategy over the releases, at the size that the advice is given at. */
  Optional<Chart> trend(Slice featured) {
    Predicate<Side> sameApi = side -> side.runtime().hasSameApi(featured.side().runtime());
    List<Slice> releases =
        Slice.all(run, featured.workload()).stream().filter(it -> sameApi.test(it.side())).toList();
    if (neighbours.isEmpty() || releases.size() < 2) {
      return Optional.empty();
    }
    Params size = featured.headline();
    Predicate<Case> drawn =
        benchCase ->
            benchCase.workload().equals(featured.workload().name())
                && benchCase.params().equals(size);
    List<Result> cells = releases.stream().flatMap(release -> release.at(size).stream()).toList();
    return Optional.of(
        new Chart(
            Chart.name("trend", featured.workload().name()),
            largest(neighbours.stream().filter(it -> sameApi.test(it.candidate())).toList(), drawn)
                .map(Findings::change)
                .orElse("This run shows no clear change between neighbouring releases"),
            Text.named(featured.workload(), size)
                + ": time per call by Spark release, log axis. "
                + Captions.whiskers(cells),
            Captions.of(sides.stream().filter(sameApi).toList(), cells),
            Lines.sequence(releases, size, it -> it.side().name())));
  }

  /** The longest sweep on every runtime, for the strategy that changed most along it. */
  Optional<Chart> versions(Slice featured) {
    return featured.sweeps().stream().findFirst().flatMap(sweep -> versions(featured, sweep));
  }

  private Optional<Chart> versions(Slice featured, Slice.Sweep sweep) {
    Optional<Change> change =
        largest(
            againstFirst,
            benchCase ->
                benchCase.workload().equals(featured.workload().name())
                    && benchCase.params().without(sweep.axis()).equals(sweep.fixed()));
    Case benchCase =
        change.map(Change::benchCase).orElse(sweep.lines().get(0).benchCase()).at(sweep.fixed());
    List<Series> lines =
        run.series().stream()
            .filter(line -> line.benchCase().equals(benchCase) && line.axis().equals(sweep.axis()))
            .toList();
    if (lines.size() < 2) {
      return Optional.empty();
    }
    List<Result> cells = lines.stream().flatMap(line -> line.points().stream()).toList();
    return Optional.of(
        new Chart(
            Chart.name("versions", benchCase.workload()),
            change
                .map(it ->
                    "At %s, %s"
                        .formatted(
                            Text.size(sweep.axis(), it.benchCase().params().size(sweep.axis())),
                            Findings.change(it)))
                .orElse(benchCase.strategy() + " shows no clear change from " + sides.get(0)),
            "%s: time per call for %s, log axes. %s"
                .formatted(
                    Text.named(featured.workload(), sweep.fixed()),
                    benchCase.strategy(),
                    Lines.key(lines)),
            Captions.of(sides, cells),
            new LinePlot(
                Lines.sizes(sweep.axis(), cells),
                Text::duration,
                lines.stream()
                    .map(it ->
                        Lines.growth(
                            it.runtime().toString(), Styles.of(run.plan(), it.runtime()), it))
                    .toList(),
                false)));
  }

  /** The largest proven change. A failure that comes or goes is larger than any ratio. */
  private static Optional<Change> largest(List<Comparison> comparisons, Predicate<Case> drawn) {
    return comparisons.stream()
        .flatMap(comparison -> comparison.changes().stream())
        .filter(change -> drawn.test(change.benchCase()) && change.verdict().isProven())
        .max(Comparator.comparingDouble(RuntimeCharts::weight));
  }

  private static double weight(Change change) {
    if (change.ratio() != null && !change.answersDiffer()) {
      return Math.abs(change.logRatio());
    }
    boolean failed =
        Stream.of(change.baseline(), change.candidate()).anyMatch(Findings::triedAndFailed);
    // A strategy that was only unsupported or skipped on one side matters least.
    return failed || change.answersDiffer() ? Double.MAX_VALUE : 0;
  }
}
