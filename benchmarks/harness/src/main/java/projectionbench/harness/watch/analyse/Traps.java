package projectionbench.harness.watch.analyse;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import projectionbench.harness.watch.analyse.DriverTimes.TimedAction;
import projectionbench.harness.watch.analyse.DriverTimes.TimedPhase;
import projectionbench.harness.watch.store.Recording.Action;
import projectionbench.harness.watch.store.Recording.Phase;
import projectionbench.harness.watch.store.Recording.Step;
import projectionbench.harness.watch.store.Site;

/** Matches one driver's record against the traps that the workloads measure, whatever they cost. */
final class Traps {
  private static final int FEWEST_UNIONS = 10;
  private static final int FEWEST_STRUCT_OVERWRITES = 3;

  /** Below this, the library makes Spark's own call. */
  private static final int FEWEST_PIVOT_COLUMNS = 100;

  private static final int FEWEST_REPEATED_EXPRESSIONS = 2000;
  private static final int FEWEST_REPEATS = 10;

  /** A filter on a computed column makes two or three calls of one, which is seldom the problem. */
  private static final int FEWEST_COPIES = 4;

  /** The last of so many frames of one kind that were built on each other. */
  private record Run(Phase last, int length) {}

  private final DriverTimes driver;

  private Traps(DriverTimes driver) {
    this.driver = driver;
  }

  static Stream<Finding> in(DriverTimes driver) {
    Traps traps = new Traps(driver);
    return Stream.of(
            Chains.in(driver),
            traps.unionLoops(),
            traps.structOverwrites(),
            traps.slowPivots(),
            traps.ofActions(Traps::copies),
            traps.ofActions(
                it -> Optional.<Trap>of(new Trap.CodeFallback()).filter(x -> it.fallback())))
        .flatMap(Function.identity());
  }

  private Stream<Finding> unionLoops() {
    Predicate<Phase> isUnion = frame -> frame.operation().startsWith("union");
    Map<Long, Run> runs = runs(isUnion);
    List<Finding> findings = new ArrayList<>();
    bySite(
            driver.frames().stream().filter(each -> isUnion.test(each.phase())),
            it -> it.phase().site())
        .forEach((site, calls) -> {
          // Spark flattens a union of unions, after which only its inputs show the loop.
          int[] sizes =
              calls.stream()
                  .map(TimedPhase::phase)
                  .mapToInt(it -> Math.max(it.unionInputs(), length(runs, it) + 1))
                  .toArray();
          int frames = Arrays.stream(sizes).max().orElse(0);
          double mean = Arrays.stream(sizes).average().orElse(0);
          // Uniting n frames in pairs makes unions of log2(n) frames on average.
          double paired = Math.log(frames) / Math.log(2);
          if (frames >= FEWEST_UNIONS && mean > 1.5 * paired) {
            double millis = calls.stream().mapToDouble(TimedPhase::millis).sum();
            var saving = OptionalDouble.of(millis * (1 - paired / mean));
            findings.add(new Finding(new Trap.UnionLoop(frames), List.of(site), millis, saving));
          }
        });
    return findings.stream();
  }

  /** The cost is their own analysis, and the optimization of each action on them. */
  private Stream<Finding> structOverwrites() {
    Predicate<Phase> overwrites =
        frame ->
            Optional.ofNullable(driver.recording().steps().get(frame.id()))
                .filter(Step::overwritesStruct)
                .isPresent();
    Map<Long, Run> runs = runs(overwrites);
    int longest = runs.values().stream().mapToInt(Run::length).max().orElse(0);
    if (longest < FEWEST_STRUCT_OVERWRITES) {
      return Stream.empty();
    }
    Set<Long> optimizations =
        driver.recording().actions().stream()
            .filter(it ->
                longest(runs, it.parents())
                    .filter(run -> run.length() >= FEWEST_STRUCT_OVERWRITES)
                    .isPresent())
            .map(Action::optimization)
            .collect(toSet());
    List<TimedPhase> frames =
        driver.frames().stream().filter(each -> overwrites.test(each.phase())).toList();
    double millis =
        Stream.concat(
                frames.stream(),
                driver.phases().stream().filter(each -> optimizations.contains(each.phase().id())))
            .mapToDouble(TimedPhase::millis)
            .sum();
    List<Site> sites = frames.stream().map(each -> each.phase().site()).distinct().toList();
    return Stream.of(
        new Finding(new Trap.StructOverwrites(longest), sites, millis, OptionalDouble.empty()));
  }

  /** The cost is in the actions on a pivot, and is laid on the pivot's line. */
  private Stream<Finding> slowPivots() {
    Map<Long, Run> runs = runs(frame -> frame.slowPivotColumns() >= FEWEST_PIVOT_COLUMNS);
    return merged(
        driver.actions().stream()
            .flatMap(each ->
                longest(runs, each.action().parents()).stream()
                    .map(Run::last)
                    .map(it -> of(new Trap.SlowPivot(it.slowPivotColumns()), it.site(), each))));
  }

  private static Optional<Trap> copies(Action action) {
    if (action.written() > 0 && action.planned() >= FEWEST_COPIES * action.written()) {
      return Optional.of(
          new Trap.CopiedFunction(action.copied(), action.written(), action.planned()));
    }
    return action.expressions() >= FEWEST_REPEATED_EXPRESSIONS
            && action.expressions() >= FEWEST_REPEATS * action.distinctExpressions()
        ? Optional.of(
            new Trap.RepeatedExpressions(action.expressions(), action.distinctExpressions()))
        : Optional.empty();
  }

  private Stream<Finding> ofActions(Function<Action, Optional<Trap>> match) {
    return merged(
        driver.actions().stream()
            .flatMap(each ->
                match.apply(each.action()).stream()
                    .map(trap -> of(trap, each.action().site(), each))));
  }

  private static Finding of(Trap trap, Site site, TimedAction action) {
    return new Finding(trap, List.of(site), action.millis(), OptionalDouble.empty());
  }

  /** Adds up the findings of each line. */
  private static Stream<Finding> merged(Stream<Finding> findings) {
    return bySite(findings, each -> each.sites().get(0)).values().stream()
        .map(same ->
            new Finding(
                same.get(0).trap(),
                same.get(0).sites(),
                same.stream().mapToDouble(Finding::millis).sum(),
                OptionalDouble.empty()));
  }

  /** For each frame, the longest run of matching frames that it was built on, or is the end of. */
  private Map<Long, Run> runs(Predicate<Phase> matches) {
    Map<Long, Run> runs = new HashMap<>();
    for (TimedPhase each : driver.frames()) {
      Phase frame = each.phase();
      Optional<Run> before = longest(runs, frame.parents());
      if (matches.test(frame)) {
        runs.put(frame.id(), new Run(frame, before.map(Run::length).orElse(0) + 1));
      } else {
        before.ifPresent(run -> runs.put(frame.id(), run));
      }
    }
    return runs;
  }

  private static Optional<Run> longest(Map<Long, Run> runs, List<Long> frames) {
    return frames.stream()
        .map(runs::get)
        .filter(Objects::nonNull)
        .max(Comparator.comparingInt(Run::length));
  }

  private static int length(Map<Long, Run> runs, Phase frame) {
    return longest(runs, List.of(frame.id())).map(Run::length).orElse(0);
  }

  private static <T> Map<Site, List<T>> bySite(Stream<T> items, Function<T, Site> site) {
    return items.collect(groupingBy(site, TreeMap::new, toList()));
  }
}
