package projectionbench;

import static projectionbench.Reflection.list;
import static projectionbench.Reflection.scalaSeq;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import scala.collection.immutable.Seq;

/** The constructor arguments that {@link PivotRow} and {@link PivotObjectRow} have in common. */
@SuppressWarnings("serial") // The fields' classes are serializable, though not their static types.
final class PivotRowParameters implements Serializable {
  private static final long serialVersionUID = 1;

  /** The key, then the arguments of the cells' function. */
  final List<Expression> operands;

  final Seq<Expression> children;
  final PivotCells cells;
  final int mutableOffset;
  final int inputOffset;

  /** The elements of the expression's {@code Product}, in the order of its constructor. */
  final List<Object> elements;

  @SuppressWarnings("unchecked") // scalaSeq returns a Vector of the list's elements.
  PivotRowParameters(Object children, PivotCells cells, int mutableOffset, int inputOffset) {
    this.operands = list(children, Expression.class);
    this.children = (Seq<Expression>) scalaSeq(operands);
    this.cells = cells;
    this.mutableOffset = mutableOffset;
    this.inputOffset = inputOffset;
    this.elements = Arrays.asList(this.children, cells, mutableOffset, inputOffset);
  }
}
