package projectionbench.harness.analyse;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.model.Workload;

/** How far a strategy gets along an axis, and what stops it. */
public record Limit(
    RuntimeId runtime,
    Case benchCase,
    String axis,
    Optional<Result> works,
    Optional<Result> fails) {
  private static final Growth NOT_FITTED = new Growth(Growth.Model.UNCLEAR, null, 0, 0, "");

  /** A strategy that stopped at its first size has no sweep, and still has a limit. */
  public static List<Limit> of(Analysis run, Workload workload) {
    String axis = run.plan().searchedAxis();
    return run.results().stream()
        .filter(it -> it.benchCase().workload().equals(workload.name()))
        .collect(groupingBy(it -> without(axis, it.cell()), LinkedHashMap::new, toList()))
        .entrySet()
        .stream()
        .map(sweep -> of(sweep.getKey(), axis, sweep.getValue()))
        .toList();
  }

  private static Limit of(Cell rest, String axis, List<Result> points) {
    List<Result> ascending =
        points.stream()
            .sorted(Comparator.comparingInt(it -> it.benchCase().params().size(axis)))
            .toList();
    Series sweep = new Series(rest.runtime(), rest.benchCase(), axis, ascending, NOT_FITTED);
    return new Limit(
        rest.runtime(), rest.benchCase(), axis, sweep.largestWorking(), sweep.firstFailure());
  }

  private static Cell without(String axis, Cell cell) {
    return new Cell(cell.runtime(), cell.benchCase().at(cell.benchCase().params().without(axis)));
  }

  public int size(Result result) {
    return result.benchCase().params().size(axis);
  }
}
