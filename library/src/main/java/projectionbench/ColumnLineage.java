package projectionbench;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** The expressions that define the computed columns of a plan. */
final class ColumnLineage {
  private final Map<ExprId, Expression> definitions = new HashMap<>();

  ColumnLineage(LogicalPlan plan) {
    Deque<LogicalPlan> pending = new ArrayDeque<>();
    pending.push(plan);
    while (!pending.isEmpty()) {
      LogicalPlan operator = pending.pop();
      for (Expression expression : Catalyst.getExpressions(operator)) {
        if (expression instanceof Alias) {
          definitions.put(((Alias) expression).exprId(), ((Alias) expression).child());
        }
      }
      pending.addAll(PivotExpressions.getChildren(operator));
    }
  }

  /** Tests {@code root} and the definition of each column that it reads, transitively. */
  boolean anyDefinitionMatches(Expression root, Predicate<Expression> predicate) {
    Set<ExprId> visited = new HashSet<>();
    Deque<Expression> pending = new ArrayDeque<>();
    pending.push(root);
    while (!pending.isEmpty()) {
      Expression definition = pending.pop();
      if (predicate.test(definition)) {
        return true;
      }
      Catalyst.forEachNode(
          definition,
          node -> {
            if (node instanceof Attribute && visited.add(((Attribute) node).exprId())) {
              Expression source = definitions.get(((Attribute) node).exprId());
              if (source != null) {
                pending.push(source);
              }
            }
          });
    }
    return false;
  }
}
