package projectionbench;

import static projectionbench.PivotExpressions.getExpressions;
import static projectionbench.PivotExpressions.replaceNodes;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.jspecify.annotations.Nullable;

/** Runs one of Spark's aggregate functions on the buffer of one cell. It is not thread-safe. */
abstract class PivotCellFunction {
  final int bufferSize;

  private PivotCellFunction(AggregateFunction function) {
    bufferSize = function.aggBufferSchema().size();
  }

  /** The children of {@code function} must be bound to the row of arguments. */
  static PivotCellFunction of(AggregateFunction function) {
    return function instanceof ImperativeAggregate
        ? new Imperative((ImperativeAggregate) function)
        : new Declarative(function);
  }

  abstract InternalRow createBuffer();

  abstract void update(InternalRow buffer, InternalRow arguments);

  abstract void merge(InternalRow buffer, InternalRow otherBuffer);

  abstract @Nullable Object evaluate(InternalRow buffer);

  private static final class Imperative extends PivotCellFunction {
    private final ImperativeAggregate function;

    Imperative(ImperativeAggregate function) {
      super(function);
      this.function = function;
    }

    @Override
    InternalRow createBuffer() {
      InternalRow buffer = new GenericInternalRow(bufferSize);
      function.initialize(buffer);
      return buffer;
    }

    @Override
    void update(InternalRow buffer, InternalRow arguments) {
      function.update(buffer, arguments);
    }

    @Override
    void merge(InternalRow buffer, InternalRow otherBuffer) {
      function.merge(buffer, otherBuffer);
    }

    @Override
    @Nullable Object evaluate(InternalRow buffer) {
      return function.eval(buffer);
    }
  }

  /** Interprets the function's expressions over a buffer that is joined with a second row. */
  private static final class Declarative extends PivotCellFunction {
    private final List<ExprId> attributeIds = new ArrayList<>();
    private final Expression[] initialValues;
    private final Expression[] updateExpressions;
    private final Expression[] mergeExpressions;
    private final Expression result;
    private final JoinedRow joinedRow = new JoinedRow();

    Declarative(AggregateFunction function) {
      super(function);
      for (String property : new String[] {"aggBufferAttributes", "inputAggBufferAttributes"}) {
        getExpressions(function, property)
            .forEach(attribute -> attributeIds.add(((AttributeReference) attribute).exprId()));
      }
      initialValues = bindAll(function, "initialValues");
      updateExpressions = bindAll(function, "updateExpressions");
      mergeExpressions = bindAll(function, "mergeExpressions");
      result = bind((Expression) Reflection.invoke(function, "evaluateExpression"));
    }

    private Expression[] bindAll(AggregateFunction function, String property) {
      return getExpressions(function, property).stream().map(this::bind).toArray(Expression[]::new);
    }

    private Expression bind(Expression expression) {
      Expression shifted =
          replaceNodes(
                  BoundReference.class,
                  argument -> createReference(bufferSize + argument.ordinal(), argument))
              .apply(expression);
      return replaceNodes(
              AttributeReference.class,
              attribute -> createReference(attributeIds.indexOf(attribute.exprId()), attribute))
          .apply(shifted);
    }

    private static Expression createReference(int ordinal, Expression source) {
      return new BoundReference(ordinal, source.dataType(), true);
    }

    @Override
    InternalRow createBuffer() {
      return new GenericInternalRow(evaluateAll(initialValues));
    }

    @Override
    void update(InternalRow buffer, InternalRow arguments) {
      assign(buffer, updateExpressions, arguments);
    }

    @Override
    void merge(InternalRow buffer, InternalRow otherBuffer) {
      assign(buffer, mergeExpressions, otherBuffer);
    }

    @Override
    @Nullable Object evaluate(InternalRow buffer) {
      return result.eval(buffer);
    }

    private void assign(InternalRow buffer, Expression[] expressions, InternalRow secondRow) {
      joinedRow.apply(buffer, secondRow);
      Object[] values = evaluateAll(expressions);
      for (int i = 0; i < values.length; i++) {
        buffer.update(i, values[i]);
      }
    }

    private Object[] evaluateAll(Expression[] expressions) {
      Object[] values = new Object[expressions.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = expressions[i].eval(joinedRow);
      }
      return values;
    }
  }
}
