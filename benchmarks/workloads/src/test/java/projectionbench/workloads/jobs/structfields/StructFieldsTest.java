package projectionbench.workloads.jobs.structfields;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import projectionbench.workloads.measure.Workloads;

class StructFieldsTest {
  @Test
  void everyStrategyEditsTheInnermostStructAndKeepsNullStructs() {
    StructFields workload = new StructFields();
    workload.columns = 3;
    workload.depth = 2;
    workload.rows = 100;
    workload.prepare();
    for (Supplier<Dataset<Row>> strategy :
        List.<Supplier<Dataset<Row>>>of(
            workload::dottedPath, workload::perLevel, workload::rebuildStruct)) {
      assertThat(strategy.get().toJSON().collectAsList())
          .contains("{\"id\":7,\"s\":{\"keep\":7,\"s\":{\"keep\":7,\"f1\":8,\"f2\":9}}}")
          .anyMatch(row -> row.matches("\\{\"id\":\\d+}"))
          .anyMatch(row -> row.matches("\\{\"id\":\\d+,\"s\":\\{\"keep\":\\d+}}"));
      Workloads.requireRightAnswer(workload);
    }
  }
}
