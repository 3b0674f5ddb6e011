package projectionbench;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Aggregates the rows of one group into a cell for each pivot value. A group's state is an array
 * with the function's buffer for each value, or null where the cell has no rows.
 *
 * <p>It is not thread-safe. Each task has its own deserialized copy.
 */
final class PivotCells implements Serializable {
  private static final long serialVersionUID = 1;

  private final PivotIndex index;
  final AggregateFunction function;
  private transient @Nullable PivotCellFunction cellFunction;

  /** The children of {@code function} must be bound to a row of its arguments. */
  PivotCells(PivotIndex index, AggregateFunction function) {
    this.index = index;
    this.function = function;
  }

  DataType getStateType() {
    return DataTypes.createArrayType(function.aggBufferSchema());
  }

  DataType getResultType() {
    return DataTypes.createArrayType(function.dataType());
  }

  /** The result for no rows, which the optimizer uses to rewrite a subquery or a DISTINCT. */
  Option<Literal> getDefaultResult() {
    return Option.apply(new Literal(evaluate(createState()), getResultType()));
  }

  ArrayData createState() {
    return new GenericArrayData(new Object[index.size()]);
  }

  /** Adds {@code input} to the cell of its key, which is the first of {@code operands}. */
  void update(ArrayData state, List<Expression> operands, InternalRow input) {
    int cellIndex = index.indexOf(operands.get(0).eval(input));
    if (cellIndex >= 0) {
      Object[] arguments = new Object[operands.size() - 1];
      for (int i = 0; i < arguments.length; i++) {
        // Spark reuses the memory of an input row.
        arguments[i] = InternalRow.copyValue(operands.get(i + 1).eval(input));
      }
      getCellFunction()
          .update(getOrCreateCell(state, cellIndex), new GenericInternalRow(arguments));
    }
  }

  void merge(ArrayData state, ArrayData otherState) {
    PivotCellFunction evaluator = getCellFunction();
    for (int i = 0; i < index.size(); i++) {
      if (!otherState.isNullAt(i)) {
        InternalRow cell = otherState.getStruct(i, evaluator.bufferSize).copy();
        evaluator.merge(getOrCreateCell(state, i), cell);
      }
    }
  }

  ArrayData evaluate(ArrayData state) {
    PivotCellFunction evaluator = getCellFunction();
    Object emptyResult = evaluator.evaluate(evaluator.createBuffer());
    @Nullable Object[] results = new Object[index.size()];
    for (int i = 0; i < results.length; i++) {
      results[i] =
          state.isNullAt(i)
              ? emptyResult
              : evaluator.evaluate(state.getStruct(i, evaluator.bufferSize));
    }
    return new GenericArrayData(results);
  }

  private InternalRow getOrCreateCell(ArrayData state, int cellIndex) {
    if (state.isNullAt(cellIndex)) {
      state.update(cellIndex, getCellFunction().createBuffer());
    }
    return state.getStruct(cellIndex, getCellFunction().bufferSize);
  }

  private PivotCellFunction getCellFunction() {
    if (cellFunction == null) {
      cellFunction = PivotCellFunction.of(function);
    }
    return cellFunction;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PivotCells
        && index.equals(((PivotCells) other).index)
        && function.equals(((PivotCells) other).function);
  }

  @Override
  public int hashCode() {
    return Objects.hash(index, function.getClass().getName());
  }

  /** The text that {@code explain} shows. */
  @Override
  public String toString() {
    return function.prettyName() + " for " + index;
  }
}
