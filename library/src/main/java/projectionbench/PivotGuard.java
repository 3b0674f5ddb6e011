package projectionbench;

import static projectionbench.PivotExpressions.anyMatch;
import static projectionbench.PivotExpressions.getChildren;
import static projectionbench.PivotExpressions.getClassName;
import static projectionbench.PivotExpressions.getExpressions;
import static projectionbench.Reflection.invoke;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.NumericType;

/**
 * Decides whether {@link PivotRow} can replace Spark's conditional aggregates. Spark computes only
 * the cells that a query reads, and {@code PivotRow} computes all the cells of an aggregate, so no
 * cell may be able to fail. Whatever is not listed here is assumed to be able to.
 */
final class PivotGuard {
  /** Spark passes a cell a null for each row of another cell, and these functions skip it. */
  private static final Set<String> NULL_IGNORING_FUNCTIONS =
      splitNames("ApproximatePercentile CollectList CollectSet First Last Max MaxBy Min MinBy");

  private static final Set<String> ORDER_SENSITIVE_FUNCTIONS =
      splitNames("CollectList CollectSet First Last");

  /** Deterministic expressions that have a result for every input. */
  private static final Set<String> TOTAL_EXPRESSIONS =
      splitNames(
          "Alias And AttributeReference CaseWhen Coalesce Concat ConcatWs Contains CreateArray"
              + " CreateNamedStruct EndsWith EqualNullSafe EqualTo GetStructField GreaterThan"
              + " GreaterThanOrEqual Greatest If In IsNotNull IsNull Least Length LessThan"
              + " LessThanOrEqual Literal Lower Not Or StartsWith StringTrim StringTrimLeft"
              + " StringTrimRight Substring Upper");

  /** The optimizer may simplify these to a constant, although they read a column. */
  private static final Set<String> FOLDING_EXPRESSIONS = splitNames("And CaseWhen Coalesce If Or");

  private static final Set<String> DEDUPLICATING_OPERATORS =
      splitNames("Aggregate Deduplicate Distinct");

  private final boolean isAnsiEnabled;

  PivotGuard(boolean isAnsiEnabled) {
    this.isAnsiEnabled = isAnsiEnabled;
  }

  /**
   * False for a function whose buffer has a fixed width, such as {@code sum}. Spark may run those
   * in whole-stage code, which skips expressions that another operator would evaluate.
   */
  static boolean isSupported(AggregateFunction function) {
    return NULL_IGNORING_FUNCTIONS.contains(getClassName(function))
        && !Arrays.stream(function.aggBufferSchema().fields())
            .allMatch(field -> UnsafeRow.isMutable(field.dataType()));
  }

  /** Takes an aggregate whose function {@link #isSupported}. Empty if it can be replaced. */
  Optional<String> findFallbackReason(PivotConditionalAggregate aggregate, LogicalPlan input) {
    if (hasProperty(aggregate.function, "ignoreNulls", false)) {
      return Optional.of("the function respects nulls");
    }
    if (!aggregate.original.deterministic()) {
      return Optional.of("Spark treats the aggregate as non-deterministic");
    }
    if (aggregate.arguments.stream().anyMatch(this::canFail)) {
      return Optional.of(
          "its argument might fail in a cell that the query does not read. Compute the argument"
              + " with withColumn before the pivot");
    }
    if (mayPruneFailingArgument(aggregate, new ColumnLineage(input))) {
      return Optional.of(
          "the key may be a constant, and Spark's own plan may skip an input column that might fail");
    }
    return findRemovableOperator(
        input, ORDER_SENSITIVE_FUNCTIONS.contains(getClassName(aggregate.function)));
  }

  /**
   * If the optimizer finds that the key is a constant, the cells of all other values are empty. It
   * then prunes the input columns that only such cells read.
   */
  private boolean mayPruneFailingArgument(
      PivotConditionalAggregate aggregate, ColumnLineage lineage) {
    return lineage.anyDefinitionMatches(aggregate.key, PivotGuard::mayBecomeConstant)
        && aggregate.arguments.stream()
            .anyMatch(argument -> lineage.anyDefinitionMatches(argument, this::canFail));
  }

  private static boolean mayBecomeConstant(Expression key) {
    return key.foldable()
        || anyMatch(
            key,
            node ->
                FOLDING_EXPRESSIONS.contains(getClassName(node))
                    || (node instanceof Literal && node.nullable()));
  }

  /**
   * The optimizer removes a sort or a deduplication below functions such as {@code max}, with the
   * columns that only it reads. It does not know that it could do so below {@code PivotRow}.
   */
  private Optional<String> findRemovableOperator(LogicalPlan operator, boolean needsOrder) {
    if (operator instanceof Sort && !needsOrder) {
      return Optional.of("the input has a sort that Spark's own plan may remove");
    }
    List<LogicalPlan> children = getChildren(operator);
    if (children.size() != 1) {
      return Optional.empty();
    }
    if (DEDUPLICATING_OPERATORS.contains(getClassName(operator))
        && (canFail(children.get(0))
            || (operator instanceof Aggregate && canFail(operator, "groupingExpressions")))) {
      return Optional.of(
          "the input is grouped or deduplicated over an expression that might fail, and Spark's"
              + " own plan may remove it");
    }
    return findRemovableOperator(children.get(0), needsOrder);
  }

  private boolean canFail(LogicalPlan plan) {
    List<LogicalPlan> children = getChildren(plan);
    return canFail(plan, "expressions") || children.stream().anyMatch(this::canFail);
  }

  private boolean canFail(LogicalPlan operator, String property) {
    return getExpressions(operator, property).stream().anyMatch(this::canFail);
  }

  private boolean canFail(Expression expression) {
    return anyMatch(expression, node -> !isTotal(node));
  }

  private boolean isTotal(Expression node) {
    switch (getClassName(node)) {
      case "Add":
      case "Subtract":
      case "Multiply":
        DataType type = node.dataType();
        return type.equals(DataTypes.DoubleType)
            || (type instanceof NumericType && !(type instanceof DecimalType) && !isAnsi(node));
      case "Cast":
        return isTotalCast(getChildren(node).get(0).dataType(), node.dataType());
      default:
        return TOTAL_EXPRESSIONS.contains(getClassName(node));
    }
  }

  private static boolean isTotalCast(DataType source, DataType target) {
    if (source instanceof NumericType && target instanceof NumericType) {
      return target.equals(DataTypes.DoubleType) || Cast.canUpCast(source, target);
    }
    boolean isFormatted =
        source instanceof NumericType
            || source.equals(DataTypes.BooleanType)
            || source.equals(DataTypes.DateType);
    return source.equals(target)
        || source.equals(DataTypes.NullType)
        || (isFormatted && target.equals(DataTypes.StringType));
  }

  /** Spark 3.0 reads the session's mode. Later, an operator keeps the mode that it was made in. */
  private boolean isAnsi(Expression expression) {
    return isAnsiEnabled || hasProperty(expression, "failOnError", true);
  }

  /** False if this release's class has no such property. */
  private static boolean hasProperty(Expression expression, String property, boolean expected) {
    return Arrays.stream(expression.getClass().getMethods())
            .anyMatch(method -> method.getName().equals(property))
        && invoke(expression, property).equals(expected);
  }

  private static Set<String> splitNames(String names) {
    return new HashSet<>(Arrays.asList(names.split(" ")));
  }
}
