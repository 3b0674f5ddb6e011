package projectionbench.workloads.shim;

import java.util.EnumMap;
import java.util.Map;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.QueryPlanningTracker.PhaseSummary;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.util.QueryExecutionListener;
import projectionbench.workloads.protocol.Metric;
import scala.Option;

/**
 * Splits a Connect action into phases. The client sees one request, so the times come from Spark's
 * own record of the query on the server, in whole milliseconds.
 */
public final class ServerPhases implements QueryExecutionListener {
  private static volatile QueryPlanningTracker lastQuery = new QueryPlanningTracker(Option.empty());

  @Override
  public void onSuccess(String action, QueryExecution query, long nanos) {
    lastQuery = query.tracker();
  }

  @Override
  public void onFailure(String action, QueryExecution query, Exception exception) {}

  /** The phases before execution, of an action that began at that time. Empty if none is known. */
  public static Map<Metric, Double> since(long startMillis) {
    Map<Metric, Double> millis = new EnumMap<>(Metric.class);
    Option<PhaseSummary> optimize = lastQuery.phases().get(QueryPlanningTracker.OPTIMIZATION());
    Option<PhaseSummary> plan = lastQuery.phases().get(QueryPlanningTracker.PLANNING());
    if (optimize.isDefined() && plan.isDefined() && optimize.get().startTimeMs() >= startMillis) {
      millis.put(Metric.BUILD, (double) (optimize.get().startTimeMs() - startMillis));
      millis.put(Metric.OPTIMIZE, (double) optimize.get().durationMs());
      millis.put(Metric.PLAN, (double) (plan.get().endTimeMs() - optimize.get().endTimeMs()));
    }
    return millis;
  }
}
