package projectionbench;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Applies each step with a {@link StepAnalyzer}, or with Spark's own call where that fails. It
 * creates its {@code Dataset} on demand, because doing so traverses the whole plan.
 */
final class IncrementalFrame implements ChainFrame {
  private final Catalyst catalyst;
  private final StepAnalyzer analyzer;
  private final LogicalPlan plan;
  private @Nullable Dataset<?> dataset;

  private IncrementalFrame(
      Catalyst catalyst, StepAnalyzer analyzer, LogicalPlan plan, @Nullable Dataset<?> dataset) {
    this.catalyst = catalyst;
    this.analyzer = analyzer;
    this.plan = plan;
    this.dataset = dataset;
  }

  static ChainFrame of(Dataset<?> input) throws ReflectiveOperationException {
    Catalyst catalyst = new Catalyst(input);
    return new IncrementalFrame(catalyst, new StepAnalyzer(catalyst), catalyst.plan(input), input);
  }

  @Override
  public ChainFrame apply(Step step) {
    try {
      return new IncrementalFrame(catalyst, analyzer, analyzer.analyze(step, plan), null);
    } catch (Exception | LinkageError failure) {
      // An invalid step throws Spark's own exception here, and is not logged.
      Dataset<?> result = step.applyTo(getDataset());
      if (failure instanceof UnsupportedStepException) {
        FallbackLog.logOnce(OPERATION, ((UnsupportedStepException) failure).reason);
      } else {
        FallbackLog.logOnce(OPERATION, failure);
      }
      return new IncrementalFrame(catalyst, analyzer, catalyst.plan(result), result);
    }
  }

  @Override
  public StructType getSchema() {
    return plan.analyzed() ? plan.schema() : getDataset().schema();
  }

  @Override
  public synchronized Dataset<?> getDataset() {
    if (dataset == null) {
      dataset = catalyst.frame(plan);
    }
    return dataset;
  }
}
