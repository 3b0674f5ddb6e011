package projectionbench.harness.present.chart;

import static java.util.stream.Collectors.joining;

import java.awt.Color;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.analyse.SizeGrid;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.analyse.Winners;
import projectionbench.harness.model.Params;
import projectionbench.harness.present.draw.HeatMap;
import projectionbench.harness.present.draw.Scale;
import projectionbench.harness.present.draw.Theme;
import projectionbench.harness.present.text.Findings;
import projectionbench.harness.present.text.Text;

/** Which strategy wins, and by how much, over columns and depth together. */
final class HeatChart {
  private static final int STRATEGIES = 3;

  private final Slice slice;
  private final SizeGrid grid;

  /** The same few in every tile: the workload lists its main strategies first. */
  private final List<String> strategies;

  private HeatChart(Slice slice, SizeGrid grid) {
    this.slice = slice;
    this.grid = grid;
    List<String> measured = grid.results().stream().map(HeatChart::strategy).toList();
    strategies = new ArrayList<>(measured.stream().distinct().limit(STRATEGIES).toList());
    if (!strategies.contains(slice.advised())
        && Collections.frequency(measured, slice.advised())
            >= Collections.frequency(measured, strategies.get(0))) {
      strategies.add(slice.advised());
    }
  }

  /** Empty unless both axes vary while the others hold still. */
  static Optional<Chart> of(Slice slice) {
    return SizeGrid.of(slice).map(grid -> new HeatChart(slice, grid).chart());
  }

  private Chart chart() {
    List<HeatMap.Tile> tiles = new ArrayList<>();
    for (int column = 0; column < grid.columns().size(); column++) {
      for (int row = 0; row < grid.depths().size(); row++) {
        tiles.add(tile(column, row));
      }
    }
    List<Result> drawn = shown(grid.results());
    return Chart.of(
        slice,
        Chart.name("heatmap", slice.workload().name()),
        title(drawn),
        Text.join(
            " ",
            Text.named(slice.workload(), grid.fixed()) + ": time per call.",
            "Bars compare strategies within a tile. A win is a proven lead of over 10%.",
            fasterButNotShown(drawn)),
        drawn,
        new HeatMap(
            scale(SizeGrid.COLUMNS, grid.columns()), scale(SizeGrid.DEPTH, grid.depths()), tiles));
  }

  /** Describes the deepest and widest size at which the most strategies were measured. */
  private String title(List<Result> drawn) {
    Params corner =
        Collections.max(
            drawn.stream().map(cell -> cell.benchCase().params()).toList(),
            Comparator.comparingInt((Params size) -> shown(slice.at(size)).size())
                .thenComparingInt(size -> size.size(SizeGrid.DEPTH))
                .thenComparingInt(size -> size.size(SizeGrid.COLUMNS)));
    return "At %s and %s, %s"
        .formatted(
            Text.size(SizeGrid.COLUMNS, corner.size(SizeGrid.COLUMNS)),
            Text.size(SizeGrid.DEPTH, corner.size(SizeGrid.DEPTH)),
            Findings.contrast(SweepCharts.slowestFirst(shown(slice.at(corner))), slice.advised()));
  }

  /** Names the strategies without a bar that beat every bar of some tile. */
  private String fasterButNotShown(List<Result> drawn) {
    String names =
        grid.results().stream()
            .filter(other -> other.ok() && !drawn.contains(other))
            .filter(other ->
                shown(slice.at(other.benchCase().params())).stream()
                    .allMatch(cell -> !cell.ok() || Winners.beats(other, cell)))
            .map(HeatChart::strategy)
            .distinct()
            .collect(joining(", "));
    return names.isEmpty() ? "" : "Not shown, but faster at some of these sizes: " + names + ".";
  }

  private HeatMap.Tile tile(int column, int row) {
    List<Result> cells = shown(grid.at(grid.columns().get(column), grid.depths().get(row)));
    if (cells.isEmpty()) {
      return new HeatMap.Tile(column, row, "not measured", "", Theme.NEUTRAL, List.of());
    }
    Winners winners = Winners.of(cells);
    List<String> leaders =
        cells.stream().filter(winners.leaders()::contains).map(HeatChart::strategy).toList();
    boolean won =
        winners.runnerUp().isPresent() || cells.stream().anyMatch(it -> it.status().isFailure());
    String heading;
    String detail = "";
    if (leaders.isEmpty()) {
      heading = "None works";
    } else if (!won) {
      heading = leaders.size() == 1 ? "Nothing to compare" : "No proven winner";
    } else {
      heading =
          leaders.size() > 2
              ? leaders.size() + " strategies lead"
              : String.join(" or ", leaders) + " wins";
      detail =
          winners
              .runnerUp()
              .map(next -> Text.times(winners.lead()) + " as fast as " + strategy(next))
              .orElse("no other works");
    }
    Color color = won && leaders.size() == 1 ? color(leaders.get(0)) : Theme.NEUTRAL;
    return new HeatMap.Tile(
        column,
        row,
        heading,
        detail,
        color,
        strategies.stream().map(name -> bar(name, cells)).toList());
  }

  private HeatMap.Bar bar(String strategy, List<Result> cells) {
    double slowest = cells.stream().filter(Result::ok).mapToDouble(Result::millis).max().orElse(1);
    Optional<Result> cell = cells.stream().filter(it -> strategy(it).equals(strategy)).findFirst();
    return new HeatMap.Bar(
        strategy,
        cell.map(Text::timeOrStatus).orElse("not measured"),
        cell.filter(Result::ok).map(it -> it.millis() / slowest).orElse(0.0),
        color(strategy));
  }

  private List<Result> shown(List<Result> cells) {
    return cells.stream().filter(cell -> strategies.contains(strategy(cell))).toList();
  }

  private Color color(String strategy) {
    return Styles.of(slice.workload(), strategy).color();
  }

  private static String strategy(Result cell) {
    return cell.benchCase().strategy();
  }

  private static Scale scale(String axis, List<Integer> sizes) {
    return Scale.names(axis, sizes.stream().map(size -> Text.number(size)).toList());
  }
}
