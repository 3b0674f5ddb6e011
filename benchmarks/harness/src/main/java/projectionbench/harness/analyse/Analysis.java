package projectionbench.harness.analyse;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.model.Workload;
import projectionbench.harness.stats.Rounds;
import projectionbench.harness.store.Manifest;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.StoredRun;

/**
 * Everything that follows from a stored run.
 *
 * @param results in the plan's order; cells that an unfinished run has not reached are absent
 */
public record Analysis(
    Manifest manifest, List<Result> results, List<Series> series, List<Advice> advice) {

  public static Analysis of(StoredRun run) {
    Plan plan = run.manifest().plan();
    Map<Cell, List<Observation>> forks =
        PauseSharing.apply(run).stream().collect(groupingBy(Observation::cell));
    List<Result> results = new ArrayList<>();
    for (RuntimeId runtime : plan.runtimeIds()) {
      List<List<Observation>> cells =
          plan.cases().stream()
              .map(benchCase -> forks.get(new Cell(runtime, benchCase)))
              .filter(Objects::nonNull)
              .toList();
      Noise noise = speedUpNoise(cells.stream().map(Result::of).toList());
      cells.forEach(cell -> results.add(Result.of(cell, noise)));
    }
    Analysis analysis =
        new Analysis(run.manifest(), results, Series.of(plan, results), new ArrayList<>());
    for (RuntimeId runtime : plan.runtimeIds()) {
      List<Result> own = analysis.results(runtime);
      for (Workload workload : plan.workloads()) {
        List<Result> cells =
            own.stream()
                .filter(result -> result.benchCase().workload().equals(workload.name()))
                .toList();
        Advice.of(workload, cells, analysis.series(runtime)).ifPresent(analysis.advice::add);
      }
    }
    return analysis;
  }

  /** Estimates the noise from the ratio of each strategy to the next one at the same size. */
  private static Noise speedUpNoise(List<Result> results) {
    Map<List<Object>, Measurement> previous = new HashMap<>();
    List<Rounds> ratios = new ArrayList<>();
    for (Result result : results.stream().filter(Result::ok).toList()) {
      Measurement other =
          previous.put(
              List.of(result.benchCase().workload(), result.benchCase().params()),
              result.measured());
      if (other != null) {
        ratios.add(result.measured().roundsOver(other));
      }
    }
    return Noise.of(ratios);
  }

  public Plan plan() {
    return manifest.plan();
  }

  public List<Result> results(RuntimeId runtime) {
    return results.stream().filter(result -> result.cell().runtime().equals(runtime)).toList();
  }

  public List<Series> series(RuntimeId runtime) {
    return series.stream().filter(sweep -> sweep.runtime().equals(runtime)).toList();
  }

  public Side side(RuntimeId runtime) {
    return new Side(runtime.toString(), this, runtime);
  }

  /** Each runtime against its baselines. Empty for a run of one runtime. */
  public List<Comparison> comparisons(double threshold) {
    return Comparison.of(listPairs(), threshold);
  }

  /** Pairs each runtime with its baselines. */
  public List<Pair> listPairs() {
    List<RuntimeId> ids = plan().runtimeIds();
    List<Pair> pairs = new ArrayList<>();
    for (RuntimeId id : ids) {
      id.baselinesAmong(ids.subList(0, ids.indexOf(id)))
          .forEach(baseline -> pairs.add(new Pair(side(baseline), side(id))));
    }
    return pairs;
  }
}
