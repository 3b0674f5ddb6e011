package projectionbench.harness.present.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import projectionbench.harness.model.Cell;
import projectionbench.harness.present.Outputs;
import projectionbench.harness.present.Synthetic;
import projectionbench.harness.present.draw.HeatMap;
import projectionbench.harness.store.Status;

class HeatChartTest {
  private static final String STRATEGIES = "with-column select layered";

  private static Synthetic grid(String strategies, String... moreSizes) {
    String sizes = "columns=10 depth=1,columns=100 depth=1,columns=10 depth=8,columns=100 depth=8";
    Synthetic run =
        new Synthetic().workload("grid", strategies, sizes + "," + String.join(",", moreSizes));
    run.noise = 0.001;
    run.millis = HeatChartTest::millis;
    return run;
  }

  /** A chain is slow when wide, and one select when deep. */
  private static double millis(Cell cell) {
    boolean wide = cell.benchCase().params().size("columns") > 10;
    boolean deep = cell.benchCase().params().size("depth") > 1;
    return switch (cell.benchCase().strategy()) {
      case "with-column" -> wide ? 150 : 50;
      case "select" -> deep ? 600 : 48;
      case "sql" -> wide && !deep ? 30 : 100;
      default -> 50;
    };
  }

  private static Chart chart(Synthetic run) {
    return Outputs.charts(run).get("heatmap-grid");
  }

  private static HeatMap map(Synthetic run) {
    return (HeatMap) chart(run).figure();
  }

  @Test
  void eachTileNamesItsWinnersAndTheLeadOfTheSlowestOfThem() {
    Chart chart = chart(grid(STRATEGIES));

    assertThat(chart.title())
        .isEqualTo("At 100 columns and depth 8, select takes 12× as long as layered");
    assertThat(chart.figure().description())
        .contains(
            "columns 10, depth 1: No proven winner (with-column 50 ms, select 48 ms, layered 50 ms).",
            "columns 100, depth 1: select or layered wins, 3× as fast as with-column (",
            "columns 10, depth 8: with-column or layered wins, 12× as fast as select (",
            "columns 100, depth 8: layered wins, 3× as fast as with-column (");
    assertThat(chart.subtitle()).doesNotContain("Not shown");
  }

  @Test
  void oneForkProvesNoWinner() {
    Synthetic run = grid(STRATEGIES);
    run.forks = 1;
    assertThat(map(run).tiles()).extracting(HeatMap.Tile::heading).containsOnly("No proven winner");
  }

  @Test
  void aFailureLosesAndAnUnsupportedStrategyDoesNotCompete() {
    Synthetic run = grid("with-column select");
    Map<Integer, Status> byDepth = Map.of(1, Status.UNSUPPORTED, 8, Status.TIMEOUT);
    run.status =
        cell ->
            cell.benchCase().strategy().equals("select")
                ? byDepth.get(cell.benchCase().params().size("depth"))
                : Status.OK;
    assertThat(map(run).description())
        .contains(
            "columns 10, depth 1: Nothing to compare (with-column 50 ms, select unsupported).",
            "columns 10, depth 8: with-column wins, no other works (with-column 50 ms, select timeout).");
  }

  @Test
  void aFasterStrategyThatHasNoBarIsNamed() {
    assertThat(chart(grid(STRATEGIES + " sql")).subtitle())
        .endsWith("faster at some of these sizes: sql.");
  }

  @Test
  void aSizeMeasuredAtOneDepthLeavesNoHoles() {
    assertThat(map(grid(STRATEGIES, "columns=400 depth=1", "columns=10 depth=6")).tiles())
        .hasSize(4)
        .noneMatch(tile -> tile.bars().isEmpty());
  }

  @Test
  void twoCrossingSweepsAreDrawnWithTheirHolesAndAtMostFiveSizesEach() {
    HeatMap cross = (HeatMap) Outputs.charts(Synthetic.quick()).get("heatmap-add-columns").figure();
    assertThat(cross.tiles()).hasSize(20).filteredOn(tile -> tile.bars().isEmpty()).hasSize(12);
    assertThat(cross.description()).contains("columns 10, depth 1:", "columns 400, depth 1:");
  }
}
