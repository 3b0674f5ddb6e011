package projectionbench.workloads.shim;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.execution.CodegenSupport;
import projectionbench.workloads.protocol.Event;
import projectionbench.workloads.protocol.Metric;

/** Sizes and describes a frame's plans. It never recurses, because plans can be very deep. */
public final class PlanFacts {
  private static final int PLAN_TEXT_LIMIT = 3000;
  private static final Set<NodeKind> EXPENSIVE = EnumSet.range(NodeKind.FROM_JSON, NodeKind.WINDOW);

  private PlanFacts() {}

  public static Event.Verified of(Dataset<Row> frame) {
    Event.Verified facts = new Event.Verified();
    List<Object> level = Collections.singletonList(Catalyst.analyzed(frame));
    while (!level.isEmpty()) {
      facts.metrics.merge(Metric.ANALYZED_DEPTH, 1.0, Double::sum);
      facts.metrics.merge(Metric.ANALYZED_NODES, (double) level.size(), Double::sum);
      List<Object> below = new ArrayList<>();
      level.forEach(node -> below.addAll(Catalyst.children(node)));
      level = below;
    }

    facts.metrics.put(Metric.OPTIMIZED_EXPRESSIONS, 0.0);
    Set<String> fallbacks = new TreeSet<>();
    Consumer<Object> count =
        expression -> {
          facts.metrics.merge(Metric.OPTIMIZED_EXPRESSIONS, 1.0, Double::sum);
          NodeKind kind = NodeKind.of(expression);
          if (EXPENSIVE.contains(kind)) {
            facts.copies.merge(kind.name().toLowerCase(Locale.ROOT), 1L, Long::sum);
          }
          if (expression instanceof CodegenFallback) {
            fallbacks.add(NodeKind.simpleName(expression.getClass()) + " is interpreted");
          }
        };
    walk(Catalyst.optimized(frame), node -> expressions(node).forEach(root -> walk(root, count)));
    addUnfusedOperators(Catalyst.physical(frame), fallbacks);
    facts.fallbacks.addAll(fallbacks);
    facts.physicalPlan = PlanExcerpt.of(Catalyst.physical(frame).toString());
    return facts;
  }

  /** The kinds of operator and expression in a frame's analysed plan. */
  public static Set<NodeKind> kinds(Dataset<Row> frame) {
    Set<NodeKind> kinds = EnumSet.noneOf(NodeKind.class);
    walk(
        Catalyst.analyzed(frame),
        operator -> {
          kinds.add(NodeKind.of(operator));
          expressions(operator).forEach(root -> addKinds(root, kinds));
        });
    return kinds;
  }

  static void addKinds(Object expression, Set<NodeKind> kinds) {
    walk(expression, node -> kinds.add(NodeKind.of(node)));
    if (!(Boolean) Reflect.call(expression, "deterministic")) {
      kinds.add(NodeKind.RANDOM);
    }
  }

  public static String text(Dataset<Row> frame) {
    return "== Analyzed ==\n"
        + capped(Catalyst.analyzed(frame))
        + "\n== Optimized ==\n"
        + capped(Catalyst.optimized(frame));
  }

  private static String capped(Object plan) {
    // Expression ids count up through a JVM's life, and would make equal plans look different.
    String text = plan.toString().replaceAll("#\\d+L?", "");
    return text.length() <= PLAN_TEXT_LIMIT ? text : text.substring(0, PLAN_TEXT_LIMIT) + " ...\n";
  }

  private static void addUnfusedOperators(Object physical, Set<String> fallbacks) {
    Deque<Object> outside = new ArrayDeque<>(Collections.singleton(physical));
    Deque<Object> inside = new ArrayDeque<>();
    while (!outside.isEmpty() || !inside.isEmpty()) {
      boolean fused = outside.isEmpty();
      Object operator = fused ? inside.pop() : outside.pop();
      NodeKind kind = NodeKind.of(operator);
      boolean startsStage = kind == NodeKind.WHOLE_STAGE;
      if (!fused
          && !startsStage
          && operator instanceof CodegenSupport
          && !Catalyst.children(operator).isEmpty()) {
        fallbacks.add(NodeKind.simpleName(operator.getClass()) + " is outside whole-stage code");
      }
      boolean childrenFused = startsStage || (fused && kind != NodeKind.STAGE_INPUT);
      (childrenFused ? inside : outside).addAll(Catalyst.children(operator));
    }
  }

  static List<Object> expressions(Object plan) {
    return Reflect.elements(Reflect.call(plan, "expressions"));
  }

  static void walk(Object root, Consumer<Object> visit) {
    Deque<Object> pending = new ArrayDeque<>(Collections.singleton(root));
    while (!pending.isEmpty()) {
      Object node = pending.pop();
      visit.accept(node);
      Catalyst.children(node).forEach(pending::push);
    }
  }
}
