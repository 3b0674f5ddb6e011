package projectionbench;

import static projectionbench.Reflection.call;
import static projectionbench.Reflection.invoke;
import static projectionbench.Reflection.list;
import static projectionbench.Reflection.scalaSeq;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression$;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** Operations on Catalyst's trees whose signatures differ between versions of Scala. */
final class PivotExpressions {
  private PivotExpressions() {}

  static List<Expression> getChildren(Expression expression) {
    return list(invoke(expression, "children"), Expression.class);
  }

  static List<LogicalPlan> getChildren(LogicalPlan plan) {
    return list(invoke(plan, "children"), LogicalPlan.class);
  }

  static List<Expression> getExpressions(Object node, String property) {
    return list(invoke(node, property), Expression.class);
  }

  static Expression withChildren(Expression expression, List<Expression> children) {
    return (Expression) invoke(expression, "withNewChildren", scalaSeq(children));
  }

  static AttributeReference createAttribute(String name, DataType type) {
    ExprId id = NamedExpression$.MODULE$.newExprId();
    Object qualifier = scalaSeq(Collections.emptyList());
    return (AttributeReference)
        call(() ->
            AttributeReference.class.getConstructors()[0].newInstance(
                name, type, true, Metadata.empty(), id, qualifier));
  }

  static boolean anyMatch(Expression root, Predicate<Expression> predicate) {
    return root.find(
            new AbstractFunction1<Expression, Object>() {
              @Override
              public Object apply(Expression node) {
                return predicate.test(node);
              }
            })
        .isDefined();
  }

  /** Returns a function that replaces each outermost node of class {@code type} in a tree. */
  static <T> AbstractFunction1<Expression, Expression> replaceNodes(
      Class<T> type, Function<T, Expression> replacement) {
    return new AbstractFunction1<Expression, Expression>() {
      @Override
      public Expression apply(Expression node) {
        return type.isInstance(node)
            ? replacement.apply(type.cast(node))
            : (Expression) node.mapChildren(this);
      }
    };
  }

  /** Keeps the {@code FILTER} clause and the result's id. */
  static Expression withFunction(AggregateExpression aggregate, Expression function) {
    List<Expression> children = getChildren(aggregate);
    children.set(0, function);
    return withChildren(aggregate, children);
  }

  /** Returns the aggregates in the expressions of {@code operator}, but not in its children. */
  static List<AggregateExpression> getAggregates(LogicalPlan operator) {
    List<AggregateExpression> aggregates = new ArrayList<>();
    for (Expression expression : getExpressions(operator, "expressions")) {
      expression.foreach(
          new AbstractFunction1<Expression, BoxedUnit>() {
            @Override
            public BoxedUnit apply(Expression node) {
              if (node instanceof AggregateExpression) {
                aggregates.add((AggregateExpression) node);
              }
              return BoxedUnit.UNIT;
            }
          });
    }
    return aggregates;
  }

  /** Replaces each of the aggregates of {@code operator} that is a key of {@code replacements}. */
  static LogicalPlan replaceAggregates(
      LogicalPlan operator, IdentityHashMap<Expression, Expression> replacements) {
    Object replace =
        replaceNodes(AggregateExpression.class, node -> replacements.getOrDefault(node, node));
    return (LogicalPlan) invoke(operator, "mapExpressions", replace);
  }

  /** Returns the simple name of a class of Catalyst's, and the full name of any other class. */
  static String getClassName(Object node) {
    String name = node.getClass().getName();
    return name.startsWith("org.apache.spark.sql.catalyst.")
        ? name.substring(name.lastIndexOf('.') + 1)
        : name;
  }
}
