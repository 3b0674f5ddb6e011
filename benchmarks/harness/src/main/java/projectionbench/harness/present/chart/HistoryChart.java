package projectionbench.harness.present.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.model.Params;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.present.text.Captions;
import projectionbench.harness.present.text.Text;
import projectionbench.harness.store.Manifest;

/** A workload's times from run to run, among runs that measured it in the same way. */
public final class HistoryChart {
  private HistoryChart() {}

  /**
   * A history for each workload and format, from the first slice of each. Takes runs newest first.
   */
  public static List<Chart> of(List<Slice> slices, List<Analysis> runs) {
    Map<List<Object>, Slice> first = new LinkedHashMap<>();
    for (Slice slice : slices) {
      first.putIfAbsent(
          List.of(slice.workload().name(), slice.side().run().manifest().format()), slice);
    }
    return first.values().stream().flatMap(slice -> of(slice, runs).stream()).toList();
  }

  /** Empty until two runs have measured the workload under the same conditions. */
  private static Optional<Chart> of(Slice newest, List<Analysis> runs) {
    Params size = newest.headline();
    List<Slice> alike = new ArrayList<>();
    for (Analysis run : runs) {
      Slice.of(run.side(newest.side().runtime()), newest.workload().name())
          .filter(
              slice -> conditions(slice).equals(conditions(newest)) && !slice.at(size).isEmpty())
          .ifPresent(slice -> alike.add(0, slice));
    }
    if (alike.size() < 2) {
      return Optional.empty();
    }
    List<Result> drawn = alike.stream().flatMap(slice -> slice.at(size).stream()).toList();
    boolean formatOne = !newest.side().run().manifest().timesWholeActions();
    return Optional.of(
        new Chart(
            Chart.name("history", newest.workload().name(), formatOne ? "format-1" : ""),
            title(newest.usual(), drawn),
            Text.named(newest.workload(), size)
                + ": time per call in each run, log axis. "
                + Captions.whiskers(drawn),
            Captions.of(alike.stream().map(Slice::side).toList(), drawn),
            Lines.sequence(
                alike, size, it -> StringUtils.left(it.side().run().manifest().started(), 10))));
  }

  /** Gives no verdict, because a run's intervals leave out the noise from one day to the next. */
  private static String title(String strategy, List<Result> drawn) {
    List<Result> own =
        drawn.stream().filter(cell -> cell.benchCase().strategy().equals(strategy)).toList();
    DoubleSummaryStatistics times =
        own.stream().filter(Result::ok).mapToDouble(Result::millis).summaryStatistics();
    return times.getCount() < own.size()
        ? "%s worked in %s of %s"
            .formatted(strategy, times.getCount(), Text.count(own.size(), "run"))
        : "%s took %s over %s"
            .formatted(
                strategy,
                Text.durations(times.getMin(), times.getMax()),
                Text.count(own.size(), "run"));
  }

  private static List<Object> conditions(Slice slice) {
    Manifest run = slice.side().run().manifest();
    RuntimeId runtime = slice.side().runtime();
    return Arrays.asList(
        run.format(),
        run.machineOf(slice.workload().name()),
        run.plan().method().mode(),
        run.plan().runtimes().stream().filter(setup -> setup.id().equals(runtime)).toList(),
        run.environment(runtime).map(jvm -> List.of(jvm.heapMb(), jvm.settings())),
        run.plan().inputs().get(("hidden settings " + runtime.variant()).strip()),
        run.plan().inputs().get("input"),
        run.plan().inputs().get("pipeline"));
  }
}
