package projectionbench;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructType;

/** The immutable result of a chain's steps. */
interface ChainFrame {
  /** The subject of the chain's messages in {@link FallbackLog}. */
  String OPERATION = "ProjectionChain";

  /** Returns the result after {@code step}, or throws what Spark's own call throws. */
  ChainFrame apply(Step step);

  StructType getSchema();

  /** Returns the same instance from every call. */
  Dataset<?> getDataset();
}
