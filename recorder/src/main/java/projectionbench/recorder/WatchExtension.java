package projectionbench.recorder;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import scala.Function1;
import scala.runtime.BoxedUnit;

/**
 * Adds rules that tell the {@link Recorder} what Spark is planning, and change no plan.
 *
 * <p>Spark lets a LinkageError from an extension fail the session. So this class's initializer uses
 * only the JDK, and every entry point catches Throwable.
 */
public final class WatchExtension implements SparkSessionExtensionsProvider {
  private static final Set<Object> EXTENDED =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private static volatile boolean disabled;

  private interface Action {
    void run() throws Exception;
  }

  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    runGuarded(() -> {
      if (EXTENDED.add(extensions)) {
        Rules.inject(extensions);
      }
    });
    return BoxedUnit.UNIT;
  }

  /** Called from Python, before a session's first query. PySpark 3 loads no services. */
  public static void attach(SparkSession session) {
    runGuarded(() -> {
      Object extensions = session.getClass().getMethod("extensions").invoke(session);
      new WatchExtension().apply((SparkSessionExtensions) extensions);
    });
  }

  /** After a failure, which it reports once, the recorder stays disabled in this JVM. */
  private static void runGuarded(Action action) {
    try {
      if (!disabled) {
        action.run();
      }
    } catch (Throwable e) {
      disabled = true;
      System.err.println("projection-bench cannot watch this job: " + e);
    }
  }

  /** A class of its own, so that the JVM links it inside {@link #runGuarded}. */
  private static final class Rules {
    static void inject(SparkSessionExtensions extensions) {
      // Spark exposes its tracker to a rule, but only a check sees the finished plan.
      Function1<LogicalPlan, BoxedUnit> check =
          plan -> {
            dispatch(recorder -> recorder.analyzed(plan));
            return BoxedUnit.UNIT;
          };
      extensions.injectPostHocResolutionRule(toBuilder(new Observer(Recorder::analyzing)));
      extensions.injectCheckRule(toBuilder(check));
      extensions.injectPreCBORule(toBuilder(new Observer(Recorder::optimizing)));
    }

    private static <T> Function1<SparkSession, T> toBuilder(T rule) {
      return session -> {
        runGuarded(() -> Recorder.start(session));
        return rule;
      };
    }
  }

  private static void dispatch(Consumer<Recorder> event) {
    runGuarded(() -> Recorder.dispatch(event));
  }

  private static final class Observer extends Rule<LogicalPlan> {
    private final Consumer<Recorder> event;

    Observer(Consumer<Recorder> event) {
      this.event = event;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      dispatch(event);
      return plan;
    }
  }
}
