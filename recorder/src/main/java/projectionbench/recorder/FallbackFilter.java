package projectionbench.recorder;

import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.filter.AbstractFilter;

/**
 * Notices when whole-stage code fails to compile. Spark's only sign of it is the one warning of
 * {@code WholeStageCodegenExec}. A filter sees that at any log level, and this one changes no log.
 */
final class FallbackFilter extends AbstractFilter {
  private static final String LOGGER = "org.apache.spark.sql.execution.WholeStageCodegenExec";

  private final Runnable onFallback;

  private FallbackFilter(Runnable onFallback) {
    this.onFallback = onFallback;
  }

  /** Returns what removes the filter again. */
  static Runnable install(Runnable onFallback) {
    FallbackFilter filter = new FallbackFilter(onFallback);
    Configuration logging = LoggerContext.getContext(false).getConfiguration();
    logging.addFilter(filter);
    return () -> logging.removeFilter(filter);
  }

  /** Log4j calls this for {@code isWarnEnabled}, which Spark asks before each warning. */
  @Override
  public Result filter(Logger logger, Level level, Marker marker, Object message, Throwable cause) {
    return notice(logger, level);
  }

  @Override
  public Result filter(
      Logger logger, Level level, Marker marker, String message, Object... values) {
    return notice(logger, level);
  }

  private Result notice(Logger logger, Level level) {
    if (Level.WARN.equals(level) && logger.getName().equals(LOGGER)) {
      onFallback.run();
    }
    return Result.NEUTRAL;
  }
}
