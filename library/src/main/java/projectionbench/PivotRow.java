package projectionbench;

import static projectionbench.PivotExpressions.createAttribute;
import static projectionbench.Reflection.scalaSeq;

import java.io.Serializable;
import java.util.Collections;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * The aggregate function {@code pivot_row(key, arguments...)}, which updates only the cell of each
 * row's key, and returns an array with a result for each pivot value. Its buffer has no fixed
 * width, so Spark runs it in {@code SortAggregateExec}, as it does {@code max} of a string.
 *
 * <p>It is not part of the library's API. It is public because Spark 3.0 and 3.1 copy an expression
 * by calling its constructor through reflection, with the elements of its {@code Product}.
 */
public final class PivotRow extends ImperativeAggregate
    implements PivotTreeNode, PivotTreeNode.BufferAttributes, Serializable {
  private static final long serialVersionUID = 2;

  private final PivotRowParameters parameters;
  private final AttributeReference bufferAttribute;
  private final AttributeReference inputAttribute;

  /** Takes the arguments of {@code PivotRowParameters}, with a Scala collection of children. */
  public PivotRow(Object children, PivotCells cells, int mutableOffset, int inputOffset) {
    parameters = new PivotRowParameters(children, cells, mutableOffset, inputOffset);
    bufferAttribute = createAttribute("cells", cells.getStateType());
    inputAttribute = bufferAttribute.newInstance();
  }

  @Override
  public void initialize(InternalRow buffer) {
    buffer.update(parameters.mutableOffset, parameters.cells.createState());
  }

  @Override
  public void update(InternalRow buffer, InternalRow input) {
    parameters.cells.update(getState(buffer), parameters.operands, input);
  }

  @Override
  public void merge(InternalRow buffer, InternalRow input) {
    parameters.cells.merge(getState(buffer), input.getArray(parameters.inputOffset));
  }

  @Override
  public Object eval(InternalRow buffer) {
    return parameters.cells.evaluate(getState(buffer));
  }

  private ArrayData getState(InternalRow buffer) {
    return buffer.getArray(parameters.mutableOffset);
  }

  @Override
  public StructType aggBufferSchema() {
    return new StructType().add(bufferAttribute.name(), bufferAttribute.dataType());
  }

  @Override
  public Seq<AttributeReference> aggBufferAttributes() {
    return toSeq(bufferAttribute);
  }

  @Override
  public Seq<AttributeReference> inputAggBufferAttributes() {
    return toSeq(inputAttribute);
  }

  @SuppressWarnings("unchecked") // scalaSeq returns a Vector of the list's elements.
  private static Seq<AttributeReference> toSeq(AttributeReference attribute) {
    return (Seq<AttributeReference>) scalaSeq(Collections.singletonList(attribute));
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
    return new PivotRow(children(), parameters.cells, offset, parameters.inputOffset);
  }

  @Override
  public ImperativeAggregate withNewInputAggBufferOffset(int offset) {
    return new PivotRow(children(), parameters.cells, parameters.mutableOffset, offset);
  }

  @Override
  public Seq<Expression> children() {
    return parameters.children;
  }

  @Override
  public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> children) {
    return new PivotRow(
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
    return other instanceof PivotRow;
  }

  @Override
  @SuppressWarnings("EqualsHashCode") // TreeNode hashes the elements of the Product.
  public boolean equals(@Nullable Object other) {
    return other instanceof PivotRow
        && parameters.elements.equals(((PivotRow) other).parameters.elements);
  }
}
