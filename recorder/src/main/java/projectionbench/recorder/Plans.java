package projectionbench.recorder;

import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InheritAnalysisRules;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.QueryPlan;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.sparkproject.guava.collect.MapMaker;

/**
 * Reads plans. A method that returns a Seq has another signature in each Scala, so it is looked up.
 */
final class Plans {
  private static final Method CHILDREN = method(TreeNode.class, "children");
  private static final Method OUTPUT = method(QueryPlan.class, "output");
  private static final Method EXPRESSIONS = method(QueryPlan.class, "expressions");
  private static final Method PROJECT_LIST = method(Project.class, "projectList");
  private static final Method PARAMETERS = method(InheritAnalysisRules.class, "parameters");
  private static final Method MAKE_SQL_STRING = method(InheritAnalysisRules.class, "makeSQLString");
  private static final Method WITH_NEW_CHILDREN = method(TreeNode.class, "withNewChildren");

  private Plans() {}

  /** A concurrent map that keeps no key alive, and never hashes a whole plan. */
  static <K, V> Map<K, V> weakIdentityMap() {
    return new MapMaker().weakKeys().makeMap();
  }

  /**
   * What stays the same object when a later frame is built on this one, even if its root is copied.
   */
  static Object identity(LogicalPlan plan) {
    return plan instanceof Project ? invoke(PROJECT_LIST, plan) : plan;
  }

  static List<LogicalPlan> children(LogicalPlan plan) {
    return list(CHILDREN, plan, LogicalPlan.class);
  }

  static List<Expression> children(Expression expression) {
    return list(CHILDREN, expression, Expression.class);
  }

  /**
   * The arguments as the job gave them. Some functions have their implementation as their child.
   */
  static List<Expression> arguments(Expression expression) {
    Method method = expression instanceof InheritAnalysisRules ? PARAMETERS : CHILDREN;
    return list(method, expression, Expression.class);
  }

  static List<Attribute> output(LogicalPlan plan) {
    return list(OUTPUT, plan, Attribute.class);
  }

  static List<NamedExpression> projectList(LogicalPlan project) {
    return list(PROJECT_LIST, project, NamedExpression.class);
  }

  static List<Expression> expressions(LogicalPlan plan) {
    return list(EXPRESSIONS, plan, Expression.class);
  }

  /** The elements of a Seq property of a node. */
  static <T> List<T> getSeq(Object node, String property, Class<T> type) {
    return list(method(node.getClass(), property), node, type);
  }

  static Expression withChildren(Expression node, List<Expression> children) {
    return (Expression) invoke(WITH_NEW_CHILDREN, node, toSeq(children));
  }

  /** The SQL of an {@link InheritAnalysisRules} node with other arguments. */
  static String makeSqlString(Expression node, List<String> arguments) {
    return (String) invoke(MAKE_SQL_STRING, node, toSeq(arguments));
  }

  /** Spark 3.3 has a class for each mode of a cast. */
  static boolean isCast(Expression node) {
    String kind = kind(node);
    return kind.equals("Cast") || kind.equals("AnsiCast") || kind.equals("TryCast");
  }

  /**
   * The first so many nodes of a tree, parents first. It does not recurse, as trees can be deep.
   */
  static <T> List<T> nodes(T root, Function<T, List<T>> children, int limit) {
    List<T> nodes = new ArrayList<>();
    Deque<T> pending = new ArrayDeque<>(Collections.singleton(root));
    while (!pending.isEmpty() && nodes.size() < limit) {
      T node = pending.remove();
      nodes.add(node);
      pending.addAll(children.apply(node));
    }
    return nodes;
  }

  /** The simple name of a node's class, for those that only some versions of Spark have. */
  static String kind(Object node) {
    String name = node.getClass().getName();
    return name.substring(name.lastIndexOf('.') + 1);
  }

  private static <T> List<T> list(Method method, Object target, Class<T> type) {
    List<T> elements = new ArrayList<>();
    scala.collection.Iterator<?> each =
        ((scala.collection.Iterable<?>) invoke(method, target)).iterator();
    while (each.hasNext()) {
      elements.add(type.cast(each.next()));
    }
    return elements;
  }

  /** A Scala List is a Seq in both Scala 2.12 and 2.13. */
  private static Object toSeq(List<?> elements) {
    scala.collection.immutable.List<Object> seq = scala.collection.immutable.List$.MODULE$.empty();
    for (int index = elements.size() - 1; index >= 0; index--) {
      seq = new scala.collection.immutable.$colon$colon<>(elements.get(index), seq);
    }
    return seq;
  }

  private static Object invoke(Method method, Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot call " + method, e);
    }
  }

  private static Method method(Class<?> owner, String name) {
    for (Method method : owner.getMethods()) {
      if (method.getName().equals(name)) {
        return method;
      }
    }
    throw new NoSuchMethodError(owner.getName() + "." + name);
  }
}
