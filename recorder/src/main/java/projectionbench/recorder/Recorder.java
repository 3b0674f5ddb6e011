package projectionbench.recorder;

import java.io.IOException;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** The work that is done on the job's own threads. There is one recorder in a JVM. */
final class Recorder {
  private static final String FOLDER_SETTING = "spark.projectionbench.watch.dir";
  private static final String FOLDER_VARIABLE = "PROJECTION_BENCH_WATCH_DIR";
  private static final String LITERALS_SETTING = "spark.projectionbench.watch.keepLiterals";
  private static final String LITERALS_VARIABLE = "PROJECTION_BENCH_WATCH_KEEP_LITERALS";

  private static final Set<SparkContext> CONTEXTS =
      Collections.newSetFromMap(Plans.weakIdentityMap());
  private static final ThreadLocal<Span> LATEST = new ThreadLocal<>();
  private static volatile @Nullable Recorder instance;

  private final RecordWriter writer;
  private final StepCapture capture;
  private final Frames frames;
  private final Map<QueryPlanningTracker, Span> optimizations = Plans.weakIdentityMap();

  private Recorder(SparkContext context) throws IOException {
    String folder = context.getConf().get(FOLDER_SETTING, System.getenv(FOLDER_VARIABLE));
    if (folder == null || folder.contains("://")) {
      throw new IOException("set " + FOLDER_SETTING + " to a folder on the driver's file system");
    }
    String keepLiterals = context.getConf().get(LITERALS_SETTING, System.getenv(LITERALS_VARIABLE));
    boolean masked = !Boolean.parseBoolean(keepLiterals);
    writer = new RecordWriter(Paths.get(folder), context.version(), masked);
    capture = new StepCapture(masked, writer);
    frames = new Frames(capture);
  }

  /** Starts to record the session's context, unless that was already attempted. */
  static synchronized void start(SparkSession session) throws IOException {
    SparkContext context = session.sparkContext();
    if (CONTEXTS.add(context)) {
      Recorder recorder = instance == null ? new Recorder(context) : instance;
      instance = recorder;
      try {
        context.addSparkListener(
            new QueryListener(context, recorder.writer, recorder.frames, recorder.optimizations));
      } catch (Throwable e) {
        recorder.writer.failed(e);
      }
    }
  }

  /** Runs {@code event} if the recorder has started, and counts its time and its failure. */
  static void dispatch(Consumer<Recorder> event) {
    Recorder recorder = instance;
    if (recorder != null) {
      long start = System.nanoTime();
      recorder.writer.runGuarded(() -> event.accept(recorder));
      recorder.writer.jobThreadNanos.add(System.nanoTime() - start);
    }
  }

  void analyzing() {
    begin(Span.ANALYSIS);
  }

  void optimizing() {
    begin(Span.OPTIMIZATION);
  }

  void analyzed(LogicalPlan plan) {
    Span span = LATEST.get();
    capture.registerNames(frames.findNewOperators(plan), span == null ? new CallSite() : span.site);
    if (span != null && span.phase.equals(Span.ANALYSIS) && !span.tryToEnd()) {
      frames.add(span, plan);
    }
  }

  private void begin(String phase) {
    Option<QueryPlanningTracker> tracker = QueryPlanningTracker.get();
    Span previous = LATEST.get();
    // Ending the previous span comes first: a write uses its frame's tracker again.
    boolean open = previous != null && !previous.tryToEnd();
    // A rule also runs for each subquery of a plan.
    if (tracker.isEmpty() || (open && previous != null && previous.is(tracker.get(), phase))) {
      return;
    }
    Span span = new Span(tracker.get(), phase);
    LATEST.set(span);
    writer.add(span);
    if (phase.equals(Span.OPTIMIZATION)) {
      optimizations.put(tracker.get(), span);
    }
  }
}
