package projectionbench;

import static projectionbench.PivotExpressions.anyMatch;
import static projectionbench.PivotExpressions.getChildren;
import static projectionbench.PivotExpressions.withChildren;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.jspecify.annotations.Nullable;

/** The parts of one {@code function(if(key <=> value, argument, null), ...)} in Spark's plan. */
final class PivotConditionalAggregate {
  final AggregateExpression original;
  final Expression key;

  /** In Spark's internal form. */
  final @Nullable Object value;

  final List<Expression> arguments = new ArrayList<>();

  /** The function without its conditions, bound to a row of {@link #arguments}. */
  final AggregateFunction function;

  PivotConditionalAggregate(AggregateExpression original) {
    this.original = original;
    List<Expression> children = getChildren(original.aggregateFunction());
    if (children.isEmpty()
        || !(children.get(0) instanceof If)
        || !(((If) children.get(0)).predicate() instanceof EqualNullSafe)) {
      throw new PivotFallbackException("Spark's plan for the pivot has an unknown form");
    }
    EqualNullSafe condition = (EqualNullSafe) ((If) children.get(0)).predicate();
    key = condition.left();
    value = evaluateConstant(condition.right());
    children.replaceAll(child -> bindArgument(child, condition));
    function = (AggregateFunction) withChildren(original.aggregateFunction(), children);
  }

  /** Returns an object that is equal for aggregates that differ only in their value. */
  Object getSignature() {
    return Arrays.asList(key, arguments, function, original.filter());
  }

  private Expression bindArgument(Expression child, Expression condition) {
    if (child instanceof If && ((If) child).predicate().equals(condition)) {
      arguments.add(((If) child).trueValue());
      return new BoundReference(arguments.size() - 1, child.dataType(), true);
    }
    // Spark leaves the parameters of percentile_approx as they are.
    return new Literal(evaluateConstant(child), child.dataType());
  }

  /** Spark also calls {@code current_date()} foldable, but evaluates it again for each query. */
  private static @Nullable Object evaluateConstant(Expression expression) {
    if (anyMatch(expression, node -> !(node instanceof Literal) && getChildren(node).isEmpty())) {
      throw new PivotFallbackException("a pivot value or a parameter is not made of literals");
    }
    return expression.eval(null);
  }
}
