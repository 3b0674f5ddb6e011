package projectionbench;

import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Logs that the library fell back to Spark's own calls. Each distinct message is logged once per
 * JVM, so {@code operation} and {@code reason} must not contain column names or values.
 */
final class FallbackLog {
  private static final Logger LOGGER = LoggerFactory.getLogger(FallbackLog.class);
  private static final Set<String> LOGGED_MESSAGES = ConcurrentHashMap.newKeySet();

  private FallbackLog() {}

  /**
   * Logs a fallback that the library chose, at level WARN.
   *
   * @param operation the subject of the message, such as {@code "Projections.pivot"}
   * @param reason a clause, such as {@code "the frame is a stream"}
   */
  static void logOnce(String operation, String reason) {
    String message = formatMessage(operation, reason);
    if (LOGGED_MESSAGES.add(message)) {
      LOGGER.warn(message);
    }
  }

  /**
   * Logs a fallback after an unexpected failure, at level WARN with the stack trace, once for each
   * class of {@code failure}. Call it after Spark's own call has succeeded, so that an invalid
   * argument is not reported as a failure of the library.
   */
  static void logOnce(String operation, Throwable failure) {
    String message = formatMessage(operation, "the library threw " + failure.getClass().getName());
    if (LOGGED_MESSAGES.add(message)) {
      LOGGER.warn(message, failure);
    }
  }

  /** Returns the messages logged since the last {@link #reset}, for tests. */
  static Set<String> getMessages() {
    return new TreeSet<>(LOGGED_MESSAGES);
  }

  /** Clears the set of logged messages, for tests. */
  static void reset() {
    LOGGED_MESSAGES.clear();
  }

  private static String formatMessage(String operation, String reason) {
    return operation + " falls back to Spark's own calls, because " + reason + ".";
  }
}
