package projectionbench.workloads.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.measure.Workload;
import projectionbench.workloads.measure.Workloads;
import projectionbench.workloads.strategies.Strategies;

/** Pins each workload's answer to values worked out from its description. */
class StepAnswersTest {
  private static void assertAnswer(Workload workload, String ddl, Row... rows) {
    Dataset<Row> literal = Sessions.get().createDataFrame(List.of(rows), StructType.fromDDL(ddl));
    assertThat(Workloads.answer(workload).fingerprint())
        .isEqualTo(Answer.of(literal).fingerprint());
  }

  private static Row row(Object... values) {
    return RowFactory.create(values);
  }

  private static AddColumns addColumns(int columns, int depth) {
    AddColumns workload = new AddColumns();
    workload.columns = columns;
    workload.depth = depth;
    workload.rows = 2;
    return workload;
  }

  private static GridWorkload twoByTwo(GridWorkload workload) {
    workload.columns = 2;
    workload.rows = 2;
    return workload;
  }

  @Test
  void addColumnsReadsTheLayerBefore() {
    // c0 = 2a + b, c1 = 3b + a; then c2 = 4 c0 + c1, c3 = 5 c1 + c0, c4 = 6 c0 + c1.
    assertAnswer(
        addColumns(5, 2),
        "a long, b long, c0 long, c1 long, c2 long, c3 long, c4 long",
        row(1L, 7L, 9L, 22L, 58L, 119L, 76L),
        row(2L, 38L, 42L, 116L, 284L, 622L, 368L));
  }

  @Test
  void layeredWorksAtADepthThatOneSelectCouldNotHold() {
    AddColumns workload = Workloads.prepared(addColumns(72, 36));
    assertThat(Strategies.sql(workload.input, workload.steps()).get(0).arguments).hasSize(36);
    workload.layered();
    Workloads.requireRightAnswer(workload);
  }

  @Test
  void checkpointCutsThePlanAndKeepsTheAnswer() {
    AddColumns workload = Workloads.prepared(addColumns(21, 3));
    assertThat(workload.checkpoint().queryExecution().analyzed().toString())
        .containsOnlyOnce("Project");
    Workloads.requireRightAnswer(workload);
  }

  @Test
  void castRenameAndDrop() {
    assertAnswer(twoByTwo(new CastColumns()), "c0 double, c1 double", row(1.0, 2.0), row(2.0, 4.0));
    assertAnswer(
        twoByTwo(new RenameColumns()), "renamed_0 long, renamed_1 long", row(1L, 2L), row(2L, 4L));
    assertAnswer(twoByTwo(new DropColumns()), "c2 long", row(3L), row(6L));
  }

  @Test
  void windowColumnsSumOverEachShop() {
    WindowColumns workload = new WindowColumns();
    workload.columns = 2;
    workload.rows = 52;
    Workloads.prepared(workload);
    // Rows 1 and 51 are shop 1's. 7919 and 3857 are both odd, and both leave 2 when divided by 3.
    assertThat(workload.select().where("shop = 1").collectAsList())
        .containsExactlyInAnyOrder(row(1, 7919L, 2L, 4L), row(1, 3857L, 2L, 4L));
    Workloads.requireRightAnswer(workload);
  }

  @Test
  void filteredAliasesKeepRowsAboveTheThresholdWithAnEvenKey() {
    FilteredAliases workload = new FilteredAliases();
    workload.columns = 2;
    workload.rows = 325;
    // The nth row holds n and 2n, which pass 960 together from n = 321.
    assertAnswer(
        workload,
        "c0 long, c1 long, alias_0 long, alias_1 long",
        row(322L, 644L, 322L, 644L),
        row(324L, 648L, 324L, 648L));
  }
}
