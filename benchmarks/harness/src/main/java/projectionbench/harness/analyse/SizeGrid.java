package projectionbench.harness.analyse;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import projectionbench.harness.model.Params;

/**
 * A workload's results over columns and depth, with its other axes held still. It may have holes.
 *
 * @param results in the order of the workload's strategies
 */
public record SizeGrid(List<Result> results) {
  public static final String COLUMNS = "columns";
  public static final String DEPTH = "depth";

  /** The most sizes of either axis that a chart has room for. */
  private static final int MOST_SIZES = 5;

  /** The slice's largest grid. Empty unless both axes have two sizes or more. */
  public static Optional<SizeGrid> of(Slice slice) {
    return slice.results().stream()
        .filter(
            cell -> cell.benchCase().params().has(COLUMNS) && cell.benchCase().params().has(DEPTH))
        .collect(groupingBy(SizeGrid::otherAxes, LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(SizeGrid::new)
        .filter(SizeGrid::variesBothWays)
        .max(Comparator.comparingInt(grid -> grid.results.size()))
        .map(grid -> grid.withoutLoneSizes().thinned(COLUMNS).thinned(DEPTH));
  }

  public List<Integer> columns() {
    return sizes(COLUMNS);
  }

  public List<Integer> depths() {
    return sizes(DEPTH);
  }

  /** The values of the other axes. */
  public Params fixed() {
    return otherAxes(results.get(0));
  }

  public List<Result> at(int columns, int depth) {
    return where(cell -> size(cell, COLUMNS) == columns && size(cell, DEPTH) == depth).results;
  }

  /**
   * Drops a width measured at one depth only, and the reverse, since each leaves a line of holes.
   */
  private SizeGrid withoutLoneSizes() {
    SizeGrid dense =
        where(cell ->
            where(other -> size(other, COLUMNS) == size(cell, COLUMNS)).depths().size() > 1
                && where(other -> size(other, DEPTH) == size(cell, DEPTH)).columns().size() > 1);
    return dense.variesBothWays() ? dense : this;
  }

  /** Keeps the smallest and the largest size of an axis, and evenly spaced ones between them. */
  private SizeGrid thinned(String axis) {
    List<Integer> all = sizes(axis);
    List<Integer> kept =
        IntStream.range(0, MOST_SIZES)
            .mapToObj(i -> all.get(Math.round(i * (all.size() - 1f) / (MOST_SIZES - 1))))
            .toList();
    return where(cell -> kept.contains(size(cell, axis)));
  }

  private boolean variesBothWays() {
    return columns().size() > 1 && depths().size() > 1;
  }

  private SizeGrid where(Predicate<Result> wanted) {
    return new SizeGrid(results.stream().filter(wanted).toList());
  }

  private List<Integer> sizes(String axis) {
    return results.stream().map(cell -> size(cell, axis)).distinct().sorted().toList();
  }

  private static int size(Result cell, String axis) {
    return cell.benchCase().params().size(axis);
  }

  private static Params otherAxes(Result cell) {
    return cell.benchCase().params().without(COLUMNS).without(DEPTH);
  }
}
