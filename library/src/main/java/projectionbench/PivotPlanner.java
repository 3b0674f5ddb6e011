package projectionbench;

import static projectionbench.Reflection.companion;
import static projectionbench.Reflection.invoke;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.RelationalGroupedDataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/**
 * Makes Spark's own pivot call, so that its checks, errors, names and types are Spark's. Then
 * replaces the aggregate functions in the analysed plan with faster ones that give the same result.
 */
final class PivotPlanner {
  /** With fewer values, Spark's own plans are about as fast, or faster, on some inputs. */
  static final int MIN_VALUE_COUNT = 100;

  static final String OPERATION = "Projections.pivot";

  private PivotPlanner() {}

  static Dataset<Row> pivot(
      Dataset<Row> frame,
      List<?> groupColumns,
      String key,
      @Nullable List<?> values,
      Column[] aggregates,
      int minValueCount) {
    if (aggregates.length == 0) {
      throw new IllegalArgumentException(
          "A pivot needs at least one aggregate, such as sum(\"x\").");
    }
    RelationalGroupedDataset grouped =
        frame.groupBy(
            groupColumns.stream().map(group -> toColumn(frame, group)).toArray(Column[]::new));
    Dataset<Row> original =
        (values == null ? grouped.pivot(key) : grouped.pivot(key, new ArrayList<Object>(values)))
            .agg(aggregates[0], Arrays.copyOfRange(aggregates, 1, aggregates.length));
    if (values != null && values.size() < minValueCount) {
      return original;
    }
    if (ConnectFrames.isConnect(frame)) {
      FallbackLog.logOnce(OPERATION, "the frame is a Spark Connect frame");
      return original;
    }
    int valueCount = (original.schema().size() - groupColumns.size()) / aggregates.length;
    if (valueCount < minValueCount) {
      return original;
    }
    try {
      return rewrite(original);
    } catch (PivotFallbackException fallback) {
      FallbackLog.logOnce(OPERATION, fallback.reason);
    } catch (Exception | LinkageError failure) {
      FallbackLog.logOnce(OPERATION, failure);
    }
    return original;
  }

  private static Column toColumn(Dataset<Row> frame, @Nullable Object group) {
    if (group instanceof Column) {
      return (Column) group;
    }
    if (group instanceof String) {
      return frame.col((String) group);
    }
    throw new IllegalArgumentException(
        "Each element of groupColumns must be a String or a Column, but one is "
            + (group == null ? "null." : "a " + group.getClass().getName() + "."));
  }

  @SuppressWarnings("unchecked") // ofRows returns a frame of rows.
  private static Dataset<Row> rewrite(Dataset<Row> original) {
    if (original.isStreaming()) {
      throw new PivotFallbackException("the frame is a stream");
    }
    LogicalPlan plan = original.queryExecution().analyzed();
    if (!(plan instanceof Aggregate)) {
      throw new PivotFallbackException(
          "every aggregate gives a number or a boolean, and Spark's own plan for those is fast");
    }
    String ansiSetting = original.sparkSession().conf().get("spark.sql.ansi.enabled");
    PivotGuard guard = new PivotGuard(Boolean.parseBoolean(ansiSetting.trim()));
    LogicalPlan rewritten = PivotConditionalRewrite.rewrite((Aggregate) plan, guard);
    // Only resolved expressions were replaced, so a second analysis would change nothing.
    invoke(rewritten, "setAnalyzed");
    return (Dataset<Row>)
        invoke(companion(original.getClass()), "ofRows", original.sparkSession(), rewritten);
  }
}
