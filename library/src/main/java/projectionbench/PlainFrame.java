package projectionbench;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructType;

/**
 * Makes Spark's own call for every step. It loads no Catalyst class, as a Connect client has none.
 */
final class PlainFrame implements ChainFrame {
  private final Dataset<?> dataset;

  PlainFrame(Dataset<?> dataset) {
    this.dataset = dataset;
  }

  @Override
  public ChainFrame apply(Step step) {
    return new PlainFrame(step.applyTo(dataset));
  }

  @Override
  public StructType getSchema() {
    return dataset.schema();
  }

  @Override
  public Dataset<?> getDataset() {
    return dataset;
  }
}
