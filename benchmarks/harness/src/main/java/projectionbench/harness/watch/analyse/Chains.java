package projectionbench.harness.watch.analyse;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import projectionbench.harness.watch.analyse.DriverTimes.TimedPhase;
import projectionbench.harness.watch.analyse.Trap.CapturedStep;
import projectionbench.harness.watch.store.Recording;
import projectionbench.harness.watch.store.Recording.Phase;
import projectionbench.harness.watch.store.Recording.Step;
import projectionbench.harness.watch.store.Site;

/** Finds the chains of one driver: frames that each only compute columns from the one before. */
final class Chains {
  private static final int FEWEST_CALLS = 10;

  private final Recording recording;
  private final List<TimedPhase> steps;
  private final Map<Long, Phase> byId = new HashMap<>();

  private Chains(DriverTimes driver) {
    recording = driver.recording();
    // Calls through the library are already the fix. Older records have them as toDF.
    steps =
        driver.frames().stream()
            .filter(each -> each.phase().step() && !each.phase().parents().isEmpty())
            .filter(each -> !each.phase().operation().equals("toDF"))
            .filter(each -> !each.phase().site().isOnLibraryChain())
            .toList();
    driver.frames().forEach(each -> byId.put(each.phase().id(), each.phase()));
  }

  /** One finding for each set of lines that built chains. */
  static Stream<Finding> in(DriverTimes driver) {
    Chains chains = new Chains(driver);
    return chains.paths().stream()
        .map(Chains::trimmed)
        .filter(path -> path.size() >= FEWEST_CALLS)
        .collect(groupingBy(path -> Set.copyOf(sites(path)), LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(chains::finding);
  }

  /** Where a frame has several children, the chain goes on in the one with most steps after it. */
  private List<List<TimedPhase>> paths() {
    Map<Long, Integer> stepsAfter = new HashMap<>();
    Map<Long, TimedPhase> next = new HashMap<>();
    for (int i = steps.size() - 1; i >= 0; i--) {
      Phase step = steps.get(i).phase();
      int length = stepsAfter.getOrDefault(step.id(), 0) + 1;
      if (length > stepsAfter.getOrDefault(parent(step), 0)) {
        stepsAfter.put(parent(step), length);
        next.put(parent(step), steps.get(i));
      }
    }
    List<List<TimedPhase>> paths = new ArrayList<>();
    Set<Long> used = new HashSet<>();
    for (TimedPhase first : steps) {
      List<TimedPhase> path = new ArrayList<>();
      for (var at = first;
          at != null && used.add(at.phase().id());
          at = next.get(at.phase().id())) {
        path.add(at);
      }
      paths.add(path);
    }
    return paths;
  }

  /** A select that only prepares or tidies up a loop of withColumn is no part of what to change. */
  private static List<TimedPhase> trimmed(List<TimedPhase> path) {
    List<Boolean> simple =
        path.stream().map(it -> Trap.Chain.LIBRARY_CALLS.contains(it.phase().operation())).toList();
    return 2 * Collections.frequency(simple, true) > path.size()
        ? path.subList(simple.indexOf(true), simple.lastIndexOf(true) + 1)
        : path;
  }

  private Finding finding(List<List<TimedPhase>> paths) {
    List<TimedPhase> costliest =
        Collections.max(
            paths,
            Comparator.comparing((List<TimedPhase> path) -> captured(path).size() == path.size())
                .thenComparingDouble(path -> StatUtils.sum(millis(path))));
    List<Step> captured = captured(costliest);
    int layers = captured.size() == costliest.size() ? Layers.count(captured) : 0;
    double layersPerCall = (double) layers / costliest.size();
    return new Finding(
        new Trap.Chain(
            paths.size(),
            costliest.size(),
            layers,
            fromSchema(costliest),
            recording.driver().masked()),
        sites(costliest),
        paths.stream().mapToDouble(path -> StatUtils.sum(millis(path))).sum(),
        layers == 0
            ? OptionalDouble.empty()
            : OptionalDouble.of(paths.stream().mapToDouble(it -> saving(it, layersPerCall)).sum()));
  }

  /**
   * After the fix, each layer costs an average call, and each expression must still be analysed
   * once, which is taken to cost a quarter of one of the chain's cheapest calls. In the jobs of
   * datasets/jobs it cost a fifth and two fifths.
   */
  private static double saving(List<TimedPhase> path, double layersPerCall) {
    double[] calls = millis(path);
    double cheap = StatUtils.percentile(calls, 5) / 4;
    return (1 - layersPerCall) * Math.max(0, StatUtils.sum(calls) - calls.length * cheap);
  }

  private List<Step> captured(List<TimedPhase> path) {
    return path.stream()
        .map(each -> recording.steps().get(each.phase().id()))
        .takeWhile(Objects::nonNull)
        .toList();
  }

  /** A chain that branches from another begins with that one's steps. Empty if any is missing. */
  private List<CapturedStep> fromSchema(List<TimedPhase> path) {
    List<CapturedStep> found = new ArrayList<>();
    Phase frame = path.get(Math.max(0, captured(path).size() - 1)).phase();
    for (; frame != null && frame.step(); frame = byId.get(parent(frame))) {
      Step step = recording.steps().get(frame.id());
      if (step == null || found.size() > byId.size()) {
        break;
      }
      found.add(new CapturedStep(frame.site(), step));
      if (!step.schema().isEmpty()) {
        return List.copyOf(found.reversed());
      }
    }
    return List.of();
  }

  private static long parent(Phase step) {
    return step.parents().get(0);
  }

  private static List<Site> sites(List<TimedPhase> path) {
    return path.stream().map(each -> each.phase().site()).distinct().toList();
  }

  private static double[] millis(List<TimedPhase> path) {
    return path.stream().mapToDouble(TimedPhase::millis).toArray();
  }
}
