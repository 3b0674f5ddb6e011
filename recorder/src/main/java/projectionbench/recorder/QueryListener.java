package projectionbench.recorder;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.QueryPlanningTracker.PhaseSummary;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;

/**
 * Records each action, and when tasks were running, on the thread of Spark's listeners. Every
 * callback is guarded, since Spark stops its context when a listener throws a LinkageError.
 */
final class QueryListener extends SparkListener {
  /** Counting a plan's expressions is worth its cost only for a slow action. */
  private static final long SLOW_MILLIS = 500;

  private final RecordWriter writer;
  private final Frames frames;
  private final Map<QueryPlanningTracker, Span> optimizations;
  private final Map<Integer, Long> jobStarts = new HashMap<>();
  private final Set<String> fellBack = ConcurrentHashMap.newKeySet();
  private Runnable stopFiltering = () -> {};

  QueryListener(
      SparkContext context,
      RecordWriter writer,
      Frames frames,
      Map<QueryPlanningTracker, Span> optimizations) {
    this.writer = writer;
    this.frames = frames;
    this.optimizations = optimizations;
    Runnable recordFallback =
        () -> fellBack.add(String.valueOf(context.getLocalProperty("spark.sql.execution.id")));
    try {
      stopFiltering = FallbackFilter.install(() -> writer.runGuarded(recordFallback));
    } catch (LinkageError | ClassCastException otherLogging) {
      // Without Log4j 2, fallbacks go unseen.
    }
  }

  @Override
  public void onJobStart(SparkListenerJobStart job) {
    writer.runGuarded(() -> jobStarts.put(job.jobId(), job.time()));
  }

  @Override
  public void onJobEnd(SparkListenerJobEnd job) {
    writer.runGuarded(() -> {
      Long start = jobStarts.remove(job.jobId());
      if (start != null) {
        writer.add(new Event("tasks").with("start", start).with("end", job.time()));
      }
    });
  }

  @Override
  public void onApplicationEnd(SparkListenerApplicationEnd end) {
    writer.runGuarded(stopFiltering);
    writer.flush();
  }

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    long start = System.nanoTime();
    writer.runGuarded(() -> {
      if (event instanceof SparkListenerSQLExecutionEnd) {
        record((SparkListenerSQLExecutionEnd) event);
      }
    });
    writer.backgroundNanos.add(System.nanoTime() - start);
  }

  private void record(SparkListenerSQLExecutionEnd end) {
    boolean fallback = fellBack.remove(String.valueOf(end.executionId()));
    QueryExecution query = end.qe();
    Span optimization = query == null ? null : optimizations.get(query.tracker());
    PhaseSummary planning = query == null ? null : Span.times(query.tracker(), "planning");
    // Asking for a plan that Spark failed to make would start that work again.
    if (query == null || optimization == null || planning == null) {
      return;
    }
    long millis = TimeUnit.NANOSECONDS.toMillis(end.duration());
    Event action =
        optimization
            .origin("action")
            .with("optimization", optimization.id)
            .with("start", end.time() - millis)
            .with("end", end.time())
            .with("parents", frames.within(query.analyzed()))
            .with("fallback", fallback);
    if (millis >= SLOW_MILLIS) {
      Copies.describe(query.analyzed(), query.optimizedPlan(), action);
    }
    writer.add(action);
    writer.add(
        optimization
            .origin("planning")
            .with("start", planning.startTimeMs())
            .with("end", planning.endTimeMs()));
  }
}
