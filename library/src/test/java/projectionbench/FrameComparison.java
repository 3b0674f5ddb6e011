package projectionbench;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;

/** Text forms of a frame's plan and result, which are equal for equivalent frames. */
final class FrameComparison {
  static final String FAILURE_PREFIX = "throws ";

  /** An expression id, or the counter in a name that the analyzer generates. */
  private static final Pattern GENERATED_ID = Pattern.compile("#\\d+|(?<=_common_expr_)\\d+");

  private FrameComparison() {}

  /**
   * Returns the analysed plan, with its ids numbered in order of first occurrence. Spark truncates
   * lists that are longer than {@code spark.sql.debug.maxToStringFields}.
   */
  static String formatPlan(Dataset<?> frame) {
    Map<String, Integer> indices = new HashMap<>();
    return GENERATED_ID
        .matcher(frame.queryExecution().analyzed().treeString())
        .replaceAll(id -> "#" + indices.computeIfAbsent(id.group(), key -> indices.size()));
  }

  /**
   * Returns the schema and the sorted rows, or the class of the exception. A stream has no rows.
   */
  static String captureOutcome(Supplier<Dataset<?>> query) {
    try {
      Dataset<?> frame = query.get();
      return frame.schema().json()
          + (frame.isStreaming()
              ? "stream"
              : frame.collectAsList().stream().map(Object::toString).sorted().toList());
    } catch (Exception e) {
      return FAILURE_PREFIX + e.getClass().getName();
    }
  }
}
