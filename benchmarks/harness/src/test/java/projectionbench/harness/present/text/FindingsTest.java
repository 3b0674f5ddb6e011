package projectionbench.harness.present.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Workload;
import projectionbench.harness.present.Outputs;
import projectionbench.harness.present.Synthetic;
import projectionbench.harness.present.Terminal;
import projectionbench.harness.present.chart.Chart;
import projectionbench.harness.present.chart.ChartSelection;
import projectionbench.harness.present.chart.Styles;
import projectionbench.harness.store.Machine;
import projectionbench.harness.store.Status;

/** Titles and advice, against runs whose true costs are known. */
class FindingsTest {
  private static final String SCALING = "scaling-add-columns-columns";
  private static final String SPEED_UP = "speedup-add-columns";

  private final Synthetic run = Synthetic.small();

  private String title(String chart) {
    return Outputs.charts(run).get(chart).title();
  }

  private Recommendation answer() {
    return Recommendation.of(Slice.featured(run.analysis()).get(0));
  }

  private static boolean isChain(Cell cell) {
    return cell.benchCase().strategy().equals("with-column");
  }

  private static int depth(Cell cell) {
    return cell.benchCase().params().size("depth");
  }

  private static int columns(Cell cell) {
    return cell.benchCase().params().size("columns");
  }

  @Test
  void aClearGapIsStatedAtItsSize() {
    run.noise = 0;
    // 6,420 ms against 119 ms.
    assertThat(title(SCALING)).isEqualTo("At 400 columns, with-column takes 54× as long as select");
    assertThat(title(SPEED_UP)).isEqualTo("At 400 columns, select is 54× as fast as with-column");
    assertThat(title("phases-add-columns"))
        .isEqualTo("with-column spends 97% of its 6.4 s in the build phase");
    assertThat(title("allocation-add-columns")).contains("2.6 GB", "48 MB for select");
    assertThat(answer().headline()).isEqualTo("Use select");
    assertThat(answer().figure()).isEqualTo("54×");
    assertThat(answer().caveats()).contains("It matters from 50 columns.");
  }

  @Test
  void noiseIsNotAWin() {
    run.millis = cell -> isChain(cell) ? 105 : 100;
    run.noise = 0.3;
    assertThat(title(SCALING)).endsWith("no proven winner");
    assertThat(title(SPEED_UP)).contains("not proven faster");
    assertThat(answer().figure()).isEmpty();
    assertThat(answer().headline()).doesNotStartWith("Use");
  }

  @Test
  void oneForkProvesNothing() {
    run.forks = 1;
    assertThat(Terminal.winners(run.analysis())).contains("select (unproven)");
    assertThat(title(SCALING)).doesNotContain("×");
    assertThat(answer().figure()).isEmpty();
    assertThat(Outputs.charts(run).get(SCALING).caption())
        .contains("1 fork per cell", "too few forks");
  }

  @Test
  void theUsualWayCanWin() {
    run.noise = 0;
    run.millis = cell -> (isChain(cell) ? 1 : 3) * columns(cell);
    assertThat(title(SCALING)).isEqualTo("At 400 columns, select takes 3× as long as with-column");
    assertThat(title(SPEED_UP)).isEqualTo(title(SCALING));
    assertThat(answer().headline()).isEqualTo("Keep with-column");
  }

  @Test
  void aFailureIsStatedWhereItFirstHappened() {
    run.noise = 0;
    run.status = cell -> isChain(cell) && columns(cell) >= 100 ? Status.STACK_OVERFLOW : Status.OK;
    assertThat(title(SCALING))
        .isEqualTo(
            "At 50 columns, with-column takes 3.8× as long as select; with-column overflows the stack at 100 columns");
    assertThat(answer().evidence()).contains("at 50 columns");
    assertThat(Outputs.charts(run).get(SCALING).figure().description())
        .contains("120 ms at 50, stack-overflow at 100");
  }

  @Test
  void aWrongAnswerIsNeverAdvised() {
    run.status = cell -> isChain(cell) ? Status.OK : Status.WRONG_RESULT;
    assertThat(answer().headline()).isEqualTo("Keep with-column");
    assertThat(title(SCALING)).contains("select gives a wrong answer");
    assertThat(Outputs.charts(run)).doesNotContainKey(SPEED_UP);
  }

  @Test
  void exponentialGrowthIsClaimedOnlyWhenItIsFitted() {
    assertThat(Outputs.charts(Synthetic.quick()).values())
        .filteredOn(chart -> chart.title().contains("exponential"))
        .extracting(Chart::name)
        .containsExactly("scaling-json-cleanse-depth");
  }

  @Test
  void anExponentialLeadsTheTitleEvenWhenItIsNotTheUsualWay() {
    Synthetic deep =
        new Synthetic()
            .workload("job", "with-column select", Synthetic.sweep("depth=%s", 1, 2, 4, 6, 8));
    deep.noise = 0.001;
    deep.millis = cell -> isChain(cell) ? 92 + depth(cell) : 19 + Math.pow(3, depth(cell));
    assertThat(Outputs.charts(deep).get("scaling-job-depth").title())
        .isEqualTo("select grows exponentially: at depth 8, it takes 66× as long as with-column");

    // The advice is given where the chain is slowest, and the title follows it.
    deep.millis = cell -> isChain(cell) ? 111 - depth(cell) : 19 + Math.pow(3, depth(cell));
    assertThat(Outputs.charts(deep).get("scaling-job-depth").title())
        .isEqualTo(
            "At depth 1, with-column takes 5× as long as select; select grows exponentially");
  }

  @Test
  void theFirstChartIsAtTheSizeOfTheAdvice() {
    String wide = Synthetic.sweep("columns=%s depth=1", 10, 50, 100, 200);
    assertThat(firstChart(wide, Synthetic.sweep("columns=400 depth=%s", 2, 4, 8)).title())
        .startsWith("At depth 8, with-column takes");
    assertThat(firstChart(wide, "columns=400 depth=8").subtitle())
        .startsWith("job (400 columns, depth 8)");
  }

  private static Chart firstChart(String... sweeps) {
    Synthetic run = new Synthetic().workload("job", "with-column select", sweeps);
    run.noise = 0;
    run.millis = cell -> isChain(cell) ? columns(cell) + depth(cell) : 10;
    Analysis analysis = run.analysis();
    return new ChartSelection(analysis, List.of()).of(Slice.featured(analysis).get(0)).get(0);
  }

  @Test
  void aTrendNamesTheReleaseThatChanged() {
    run.on("3.4.4", "3.5.10", "4.0.5", "4.3.0").noise = 0;
    assertThat(title("trend-add-columns"))
        .isEqualTo("with-column is 2.00× as fast on 4.0.5 as on 3.5.10");
    run.on("4.0.5", "4.1.0", "4.3.0").noise = 0.1;
    assertThat(title("trend-add-columns")).contains("no clear change");
  }

  @Test
  void manyImprovementsDoNotHideOneRegression() {
    Synthetic many = Synthetic.quick().on("3.5.10", "4.3.0");
    many.noise = 0.001;
    many.millis =
        cell ->
            cell.runtime().spark().equals("3.5.10")
                ? 100
                : cell.benchCase().toString().startsWith("pivot/native aggregate=sum columns=40")
                    ? 130
                    : 10;
    Chart ratios = Outputs.charts(many).get("ratios-3.5.10-to-4.3.0");
    assertThat(ratios.title()).startsWith("4.3.0 against 3.5.10: 1 slower (30 ms in total), ");
    assertThat(ratios.figure().description()).startsWith("pivot/native columns=40: slower, 1.30×");
  }

  @Test
  void captionsCarryTheMethodAndTheWorkloadsOwnMachine() {
    run.mode = Method.Mode.COLD;
    assertThat(answer().caveats()).contains("Times are of the first call in a fresh JVM.");
    run.shardMachines = Map.of("add-columns", new Machine("Other CPU", 64, 256, "Linux"));
    assertThat(Outputs.charts(run).values())
        .extracting(Chart::caption)
        .allSatisfy(caption ->
            assertThat(caption)
                .contains(
                    "Spark 4.3.0", "JDK 17", "Other CPU", "3 forks", "first call in a fresh JVM")
                .doesNotContain(Synthetic.MACHINE.cpu()));
  }

  @Test
  void everyStrategyOfAWorkloadLooksDifferentAndKeepsItsLookElsewhere() {
    Plan plan = Synthetic.quick().stored().manifest().plan();
    for (Workload workload : plan.workloads()) {
      assertThat(workload.strategies().stream().map(way -> Styles.of(workload, way.name()).color()))
          .doesNotHaveDuplicates();
    }
    assertThat(Styles.of(plan.workload("enrich-rows"), "select"))
        .isEqualTo(Styles.of(plan.workload("pivot"), "select"));
  }
}
