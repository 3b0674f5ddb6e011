package projectionbench;

import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.trees.TreeNode;

/**
 * The abstract methods of {@code TreeNode} whose descriptors differ between Scala 2.12 and 2.13.
 * The compiler gives an implementing class a bridge method for each, so it links with either Scala.
 */
interface PivotTreeNode {
  scala.collection.Seq<Expression> children();

  TreeNode<?> withNewChildrenInternal(scala.collection.IndexedSeq<Expression> newChildren);

  TreeNode<?> withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<Expression> newChildren);

  /** The same for the abstract methods of {@code AggregateFunction}. */
  interface BufferAttributes {
    scala.collection.Seq<AttributeReference> aggBufferAttributes();

    scala.collection.Seq<AttributeReference> inputAggBufferAttributes();
  }
}
