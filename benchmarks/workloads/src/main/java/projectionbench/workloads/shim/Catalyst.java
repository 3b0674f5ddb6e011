package projectionbench.workloads.shim;

import static projectionbench.workloads.shim.Reflect.call;
import static projectionbench.workloads.shim.Reflect.elements;
import static projectionbench.workloads.shim.Reflect.module;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/** Reaches the internals of Spark that run a frame and measure it. */
public final class Catalyst {
  private static final String CATALYST = "org.apache.spark.sql.catalyst.";
  private static final String RULES = CATALYST + "rules.RuleExecutor";
  private static final String CODE_GENERATOR = CATALYST + "expressions.codegen.CodeGenerator";

  // A line of dumpTimeSpent: the rule, then "effective / total" or, on Spark 2.2, the total alone.
  private static final Pattern RULE_LINE =
      Pattern.compile("(?m)^\\S*?([^\\s.$]+)\\$? +(?:\\d+ / )?(\\d+)");

  private Catalyst() {}

  private static SparkSession session() {
    return SparkSession.getDefaultSession().get();
  }

  public static Object analyzed(Dataset<Row> frame) {
    return frame.queryExecution().analyzed();
  }

  public static Object optimized(Dataset<Row> frame) {
    return frame.queryExecution().optimizedPlan();
  }

  public static Object physical(Dataset<Row> frame) {
    return frame.queryExecution().executedPlan();
  }

  /** Computes every column of every row, where {@code count()} would prune them. */
  public static long execute(Dataset<Row> frame) {
    return frame.queryExecution().toRdd().count();
  }

  /**
   * Executes the frame through the method behind {@code collect} and {@code show}, which renders
   * the plan and tells Spark's listeners. A write would do that too, but for a plan of its own.
   */
  public static Object runAction(Dataset<Row> frame) {
    Function1<Object, Object> action =
        new scala.runtime.AbstractFunction1<Object, Object>() {
          @Override
          public Object apply(Object physicalPlan) {
            return execute(frame);
          }
        };
    return Reflect.callPrivate(frame, "withAction", "benchmark", frame.queryExecution(), action);
  }

  /** Waits for Spark's listeners, whose work on one call would otherwise slow the next. */
  public static void awaitListeners() {
    while (true) {
      try {
        session().sparkContext().listenerBus().waitUntilEmpty(-1);
        return;
      } catch (TimeoutException busy) {
        // Given a time limit, Spark would sleep for 10 ms.
        LockSupport.parkNanos(300_000);
      }
    }
  }

  /** The rows of the physical plan that was timed, without planning the frame again. */
  public static JavaRDD<Row> rows(Dataset<Row> frame) {
    StructType schema = frame.schema();
    return frame
        .queryExecution()
        .toRdd()
        .toJavaRDD()
        .mapPartitions(internal -> {
          Function1<Object, Object> convert = CatalystTypeConverters.createToScalaConverter(schema);
          return new java.util.Iterator<Row>() {
            @Override
            public boolean hasNext() {
              return internal.hasNext();
            }

            @Override
            public Row next() {
              return (Row) convert.apply(internal.next());
            }
          };
        });
  }

  /** The encoder that a {@code map} to rows needs. Spark 3.5 moved it. */
  @SuppressWarnings("unchecked")
  public static org.apache.spark.sql.Encoder<Row> rowEncoder(StructType schema) {
    return (org.apache.spark.sql.Encoder<Row>)
        (SparkVersion.isAtLeast(3, 5)
            ? org.apache.spark.sql.Encoders.row(schema)
            : call(module(CATALYST + "encoders.RowEncoder"), "apply", schema));
  }

  /** The children of a plan or expression, looking through adaptive execution's wrappers. */
  static List<Object> children(Object node) {
    NodeKind kind = NodeKind.of(node);
    if (kind == NodeKind.ADAPTIVE_PLAN) {
      return Collections.singletonList(call(node, "executedPlan"));
    }
    if (kind == NodeKind.QUERY_STAGE) {
      return Collections.singletonList(call(node, "plan"));
    }
    return elements(call(node, "children"));
  }

  /** A map in the only form that every Spark accepts in a row. It may hold no null. */
  public static Object rowMap(Map<Object, Object> entries) {
    Object map = call(module("scala.collection.immutable.Map"), "empty");
    for (Map.Entry<Object, Object> entry : entries.entrySet()) {
      map = call(map, "updated", entry.getKey(), entry.getValue());
    }
    return map;
  }

  public static boolean knowsSetting(String key) {
    Object conf = module("org.apache.spark.sql.internal.SQLConf");
    List<Object> known = new ArrayList<>();
    for (Object entry : ((Map<?, ?>) Reflect.field(conf, "sqlConfEntries")).values()) {
      known.add(call(entry, "key"));
      if (Reflect.has(entry, "alternatives")) {
        known.addAll(elements(call(entry, "alternatives")));
      }
    }
    return known.contains(key) || key.startsWith("spark.sql.catalog.");
  }

  public static void resetRuleTimes() {
    Object rules = module(RULES);
    call(rules, Reflect.has(rules, "resetMetrics") ? "resetMetrics" : "resetTime");
  }

  /** Nanoseconds in each analyser and optimizer rule since the last reset. */
  public static Map<String, Long> ruleTimes() {
    Map<String, Long> nanos = new HashMap<>();
    Matcher line = RULE_LINE.matcher((String) call(module(RULES), "dumpTimeSpent"));
    while (line.find()) {
      nanos.merge(line.group(1), Long.parseLong(line.group(2)), Long::sum);
    }
    return nanos;
  }

  /** Nanoseconds spent compiling generated code in this JVM, where Spark counts them. */
  public static @Nullable Long compileNanos() {
    return SparkVersion.isAtLeast(3, 1)
        ? org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator.compileTime()
        : null;
  }

  public static void forgetCompiledCode() {
    call(Reflect.field(module(CODE_GENERATOR), "cache"), "invalidateAll");
  }
}
