package projectionbench;

import java.io.Serializable;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * {@link PivotRow} for {@code ObjectHashAggregateExec}, in which Spark runs functions such as
 * {@code collect_list}. It is not part of the library's API either.
 */
public final class PivotObjectRow extends TypedImperativeAggregate<ArrayData>
    implements PivotTreeNode, Serializable {
  private static final long serialVersionUID = 1;

  private final PivotRowParameters parameters;
  private transient @Nullable UnsafeProjection serializer;

  /** Takes the arguments of {@code PivotRowParameters}, with a Scala collection of children. */
  public PivotObjectRow(Object children, PivotCells cells, int mutableOffset, int inputOffset) {
    parameters = new PivotRowParameters(children, cells, mutableOffset, inputOffset);
  }

  @Override
  public ArrayData createAggregationBuffer() {
    return parameters.cells.createState();
  }

  @Override
  public ArrayData update(ArrayData state, InternalRow input) {
    parameters.cells.update(state, parameters.operands, input);
    return state;
  }

  @Override
  public ArrayData merge(ArrayData state, ArrayData otherState) {
    parameters.cells.merge(state, otherState);
    return state;
  }

  @Override
  public Object eval(ArrayData state) {
    return parameters.cells.evaluate(state);
  }

  /** Spark discards {@code state} after this call, so the cells are serialized in place. */
  @Override
  public byte[] serialize(ArrayData state) {
    Expression function = parameters.cells.function;
    for (int i = 0; i < state.numElements(); i++) {
      if (function instanceof TypedImperativeAggregate && !state.isNullAt(i)) {
        ((TypedImperativeAggregate<?>) function)
            .serializeAggregateBufferInPlace(state.getStruct(i, 1));
      }
    }
    if (serializer == null) {
      serializer = UnsafeProjection.create(new DataType[] {parameters.cells.getStateType()});
    }
    return serializer.apply(new GenericInternalRow(new Object[] {state})).getBytes();
  }

  @Override
  public ArrayData deserialize(byte[] bytes) {
    UnsafeRow row = new UnsafeRow(1);
    row.pointTo(bytes, bytes.length);
    return row.getArray(0);
  }

  @Override
  public Option<Literal> defaultResult() {
    return parameters.cells.getDefaultResult();
  }

  @Override
  public DataType dataType() {
    return parameters.cells.getResultType();
  }

  @Override
  public boolean nullable() {
    return false;
  }

  @Override
  public String prettyName() {
    return "pivot_row";
  }

  @Override
  public int mutableAggBufferOffset() {
    return parameters.mutableOffset;
  }

  @Override
  public int inputAggBufferOffset() {
    return parameters.inputOffset;
  }

  @Override
  public ImperativeAggregate withNewMutableAggBufferOffset(int offset) {
    return new PivotObjectRow(children(), parameters.cells, offset, parameters.inputOffset);
  }

  @Override
  public ImperativeAggregate withNewInputAggBufferOffset(int offset) {
    return new PivotObjectRow(children(), parameters.cells, parameters.mutableOffset, offset);
  }

  @Override
  public Seq<Expression> children() {
    return parameters.children;
  }

  @Override
  public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> children) {
    return new PivotObjectRow(
        children, parameters.cells, parameters.mutableOffset, parameters.inputOffset);
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return withNewChildrenInternal((scala.collection.IndexedSeq<Expression>) children);
  }

  @Override
  public int productArity() {
    return parameters.elements.size();
  }

  @Override
  public Object productElement(int index) {
    return parameters.elements.get(index);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof PivotObjectRow;
  }

  @Override
  @SuppressWarnings("EqualsHashCode") // TreeNode hashes the elements of the Product.
  public boolean equals(@Nullable Object other) {
    return other instanceof PivotObjectRow
        && parameters.elements.equals(((PivotObjectRow) other).parameters.elements);
  }
}
