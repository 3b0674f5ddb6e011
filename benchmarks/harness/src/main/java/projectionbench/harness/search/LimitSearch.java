package projectionbench.harness.search;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.model.Axis;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Params;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Workload;
import projectionbench.harness.run.Runner;
import projectionbench.harness.store.Status;

/** Finds the largest size at which a strategy works: grows it until it fails, then closes in. */
public record LimitSearch(Runner runner, Axis axis, int max) {
  /** The search ends when the size that fails is at most this many times the one that works. */
  private static final double CLOSE_ENOUGH = 1.1;

  private static final long GROWTH = 4;

  /**
   * Each strategy's smallest selected case, with a tiny size of at most {@code max} on the axis.
   */
  public static List<Case> starts(List<Case> cases, Workload workload, Axis axis, int max) {
    return cases.stream()
        .filter(benchCase ->
            cases.stream().noneMatch(other -> !other.equals(benchCase) && benchCase.covers(other)))
        .map(benchCase -> findStart(benchCase, workload, axis, max))
        .toList();
  }

  private static Case findStart(Case benchCase, Workload workload, Axis axis, int max) {
    Params params = benchCase.params();
    int tiny = Math.clamp(workload.tiny(benchCase).params().size(axis.name()), 1, max);
    return IntStream.rangeClosed(tiny, max)
        .mapToObj(size -> params.with(axis.name(), size))
        .filter(workload::allows)
        .findFirst()
        .map(benchCase::at)
        .orElseThrow(() ->
            new BadInput(
                "--max %s is too small: %s needs more %s with %s. Raise --max, or lower that size with --param"
                    .formatted(max, workload.name(), axis.name(), params.without(axis.name()))));
  }

  public void run(RuntimeSpec target, Case start) {
    Params rest = start.params();
    int ceiling = rest.has(axis.atMost()) ? Math.min(max, rest.size(axis.atMost())) : max;
    closeIn(
        rest.size(axis.name()),
        ceiling,
        size -> probe(target, start.at(rest.with(axis.name(), size))) == Status.OK);
  }

  static void closeIn(int first, int ceiling, IntPredicate attempt) {
    int works = 0;
    int fails = 0;
    int size = first;
    while (size > works && (fails == 0 || fails > CLOSE_ENOUGH * works)) {
      if (attempt.test(size)) {
        works = size;
      } else if (works == 0) {
        return;
      } else {
        fails = size;
      }
      size =
          (int)
              (fails == 0
                  ? Math.min(ceiling, GROWTH * works)
                  : Math.round(Math.sqrt(1.0 * works * fails)));
    }
  }

  private Status probe(RuntimeSpec target, Case benchCase) {
    Plan plan = runner.folder().manifest().plan();
    if (!plan.cases().contains(benchCase)) {
      List<Case> cases = new ArrayList<>(plan.cases());
      cases.add(benchCase);
      runner.folder().extend(plan.with(plan.method(), plan.runtimes(), cases));
    }
    // Each size gets a new fork: a kept one would favour the sizes that follow a success.
    runner.measure(List.of(target), List.of(benchCase));
    return Result.of(runner.folder().observations(new Cell(target.id(), benchCase))).status();
  }
}
