package projectionbench.workloads.shim;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import projectionbench.workloads.measure.Sessions;

class PlanExcerptTest {
  @Test
  void aCheckedFrameGivesThePlanThatRanWithoutIds() {
    String first = planOfACount();
    assertThat(first).contains("HashAggregate", "Exchange").doesNotContain("#", "Initial Plan");
    assertThat(planOfACount()).isEqualTo(first);
  }

  private static String planOfACount() {
    Dataset<Row> frame =
        Sessions.get().sql("SELECT id % 2, count(*) FROM range(0, 4, 1, 2) GROUP BY 1");
    frame.collectAsList();
    return PlanFacts.of(frame).physicalPlan;
  }

  @Test
  void aLongPlanIsCutBetweenWordsAndSaysWhatIsMissing() {
    String excerpt = PlanExcerpt.of(("Project" + " password".repeat(1000) + "\n").repeat(500));
    assertThat(excerpt).hasSizeLessThan(1300).endsWith("... 495 more lines");
    assertThat(excerpt.lines().limit(5))
        .allMatch(line -> line.matches("Project( password)+ \\.\\.\\. \\d+ more characters"));
  }
}
