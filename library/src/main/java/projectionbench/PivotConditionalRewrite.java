package projectionbench;

import static projectionbench.PivotExpressions.getAggregates;
import static projectionbench.PivotExpressions.getClassName;
import static projectionbench.PivotExpressions.replaceAggregates;
import static projectionbench.PivotExpressions.withFunction;
import static projectionbench.Reflection.scalaSeq;

import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExtractValue$;
import org.apache.spark.sql.catalyst.expressions.KnownNotNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the plan in which Spark aggregates once, and tests every row against every value. Each
 * {@code function(if(key <=> value, argument, null))} becomes {@code pivot_row(key, argument)[i]},
 * and Spark computes equal aggregates once.
 *
 * <p>The operator keeps its child, grouping, output and the expressions around its aggregates, and
 * each column reads the same input columns. So later calls resolve, prune and push down as they do
 * on Spark's plan, and Spark chooses the same physical operator. An aggregate for which that is not
 * enough, as {@link PivotGuard} decides, stays as Spark wrote it.
 */
final class PivotConditionalRewrite {
  private PivotConditionalRewrite() {}

  static LogicalPlan rewrite(Aggregate aggregation, PivotGuard guard) {
    IdentityHashMap<Expression, Expression> replacements = new IdentityHashMap<>();
    for (List<PivotConditionalAggregate> group : groupBySignature(aggregation)) {
      Optional<String> reason = guard.findFallbackReason(group.get(0), aggregation.child());
      if (reason.isPresent()) {
        logFallback(reason.get());
      } else {
        addReplacements(group, replacements);
      }
    }
    return replaceAggregates(aggregation, replacements);
  }

  private static Collection<List<PivotConditionalAggregate>> groupBySignature(Aggregate plan) {
    Map<Object, List<PivotConditionalAggregate>> groups = new LinkedHashMap<>();
    for (AggregateExpression aggregate : getAggregates(plan)) {
      if (aggregate.isDistinct()) {
        throw new PivotFallbackException("an aggregate is DISTINCT");
      }
      if (PivotGuard.isSupported(aggregate.aggregateFunction())) {
        PivotConditionalAggregate parts = new PivotConditionalAggregate(aggregate);
        groups.computeIfAbsent(parts.getSignature(), absent -> new ArrayList<>()).add(parts);
      } else {
        String name = getClassName(aggregate.aggregateFunction());
        logFallback("it has no faster form of " + name + " for the argument's type");
      }
    }
    return groups.values();
  }

  private static void logFallback(String reason) {
    FallbackLog.logOnce("For one aggregate, " + PivotPlanner.OPERATION, reason);
  }

  private static void addReplacements(
      List<PivotConditionalAggregate> group, IdentityHashMap<Expression, Expression> replacements) {
    PivotConditionalAggregate first = group.get(0);
    List<@Nullable Object> values = new ArrayList<>();
    group.forEach(aggregate -> values.add(aggregate.value));
    PivotIndex index = new PivotIndex(first.key.dataType(), values);
    List<Expression> operands = new ArrayList<>(first.arguments);
    operands.add(0, first.key);
    PivotCells cells = new PivotCells(index, first.function);
    Expression row =
        withFunction(
            first.original,
            first.function instanceof TypedImperativeAggregate
                ? new PivotObjectRow(scalaSeq(operands), cells, 0, 0)
                : new PivotRow(scalaSeq(operands), cells, 0, 0));
    for (PivotConditionalAggregate aggregate : group) {
      // The optimizer folds this condition to false, and then prunes the arguments' columns.
      if (aggregate.value == null && !aggregate.key.nullable()) {
        continue;
      }
      Literal ordinal = new Literal(index.indexOf(aggregate.value), DataTypes.IntegerType);
      // The resolver is used only for a struct's field.
      Expression cell = ExtractValue$.MODULE$.apply(row, ordinal, /* resolver= */ null);
      replacements.put(
          aggregate.original, aggregate.original.nullable() ? cell : new KnownNotNull(cell));
    }
  }
}
