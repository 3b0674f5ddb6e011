package projectionbench.workloads.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.metrics.source.CodegenMetrics;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;
import org.junit.jupiter.api.Test;
import projectionbench.workloads.jobs.AddColumns;

/** A timed call costs what a new query does. */
class MeterTest {
  private final AddColumns workload = new AddColumns();

  @Test
  void everyCallCompilesItsCodeAgain() {
    call();
    long compiled = CodegenMetrics.METRIC_COMPILATION_TIME().getCount();

    call();

    assertThat(CodegenMetrics.METRIC_COMPILATION_TIME().getCount()).isGreaterThan(compiled);
  }

  @Test
  void aCallIsOneSqlExecutionWhosePlanIsRendered() {
    call();
    List<String> plans = new CopyOnWriteArrayList<>();
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onOtherEvent(SparkListenerEvent event) {
            if (event instanceof SparkListenerSQLExecutionStart start) {
              plans.add(start.physicalPlanDescription());
            }
          }
        };
    Sessions.get().sparkContext().addSparkListener(listener);

    call();

    Sessions.get().sparkContext().removeSparkListener(listener);
    assertThat(plans).singleElement().asString().contains("Project");
  }

  private void call() {
    workload.columns = 3;
    workload.depth = 1;
    workload.rows = 10;
    workload.beforeTrial();
    workload.beforeCall();
    workload.select();
    workload.afterCall();
  }
}
