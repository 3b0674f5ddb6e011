package projectionbench.workloads.jobs.pivot;

import static org.apache.spark.sql.functions.col;
import static projectionbench.workloads.jobs.pivot.PivotSpec.GROUP;
import static projectionbench.workloads.jobs.pivot.PivotSpec.KEY;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.RelationalGroupedDataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import projectionbench.Projections;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Axis;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.measure.Named;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.measure.Workload;

/**
 * Group rows, and spread each measure over the values of a key. A condition for each output makes
 * every input row pay for every output column. Spark's own pivot avoids that by aggregating twice,
 * but only when the aggregate's result has a fixed width, so not for strings. The answer is SQL's:
 * a null key is a value like any other, and an empty cell is null, or 0 for a count.
 */
public class Pivot extends Workload {

  /** Output columns (key values times measures), rounded up to a multiple of the measures. */
  @Param({"10", "30", "100"})
  @Axis
  public int columns;

  /** Columns to spread over each value of the key. */
  @Param("1")
  @Axis(max = 1000, atMost = "columns")
  public int measures;

  /** Rows of input. */
  @Param({"1000", "20000"})
  @Axis(max = 1_000_000_000)
  public int rows;

  /** Groups that the rows fall into at random, each of which becomes a row of output. */
  @Param("100")
  @Axis(max = 1_000_000_000)
  public int groups;

  /** What each cell holds, where max-string makes the measures strings and takes the greatest. */
  @Param("sum")
  @Axis(choices = {"sum", "avg", "count", "min", "max", "max-string"})
  public String aggregate;

  /** Whether the key's values are given, or found by a timed query (at most one for each row). */
  @Param("given")
  @Axis(choices = {"given", "discovered"})
  public String values;

  /** The type of the key. */
  @Param("int")
  @Axis(choices = {"int", "bigint", "decimal", "date", "string"})
  public String keyType;

  Dataset<Row> input;
  @Nullable List<?> givenValues;

  private SalesRows sales() {
    return new SalesRows(
        groups,
        (columns + measures - 1) / measures,
        measures,
        KeyType.valueOf(keyType.toUpperCase(Locale.ROOT)),
        aggregate.equals("max-string"));
  }

  @Override
  protected void prepare() {
    SalesRows sales = sales();
    input = Inputs.generated(sales.toString(), sales.schema(), rows, sales::row);
    givenValues = values.equals("given") ? sales.tills() : null;
  }

  @Override
  protected Answer answer() {
    SalesRows sales = sales();
    List<Object> tills = sales.tills();
    if (givenValues == null) {
      tills.subList(Math.min(rows, tills.size()), tills.size()).clear();
    }
    return PivotAnswer.of(sales.schema(), Inputs.indices(rows).map(sales::row), tills, aggregate);
  }

  private PivotSpec spec() {
    return new PivotSpec(input, givenValues, Aggregate.named(aggregate));
  }

  /** One {@code withColumn(when(key = value, measure))} for each output, then an aggregation. */
  @Benchmark
  public Dataset<Row> withColumn() {
    return timed(() -> {
      PivotSpec spec = spec();
      Dataset<Row> frame = input;
      for (PivotSpec.Output output : spec.outputs) {
        frame = frame.withColumn(output.name, output.whenKeyMatches());
      }
      return aggregateOutputs(frame.drop(KEY).drop(spec.measures.toArray(new String[0])), spec);
    });
  }

  /** The same conditions in one {@code select}, then an aggregation. */
  @Benchmark
  public Dataset<Row> select() {
    return timed(() -> {
      PivotSpec spec = spec();
      Column[] conditions = spec.eachOutput(PivotSpec.Output::whenKeyMatches);
      return aggregateOutputs(input.select(spec.groupsAnd(conditions)), spec);
    });
  }

  private static Dataset<Row> aggregateOutputs(Dataset<Row> wide, PivotSpec spec) {
    return agg(
        wide.groupBy(spec.groupsAnd()),
        spec.eachOutput(output -> spec.aggregate.function.apply(col(output.name))));
  }

  /** The conditions inside the aggregates, with no projection. */
  @Benchmark
  public Dataset<Row> conditionalAgg() {
    return timed(() -> {
      PivotSpec spec = spec();
      return agg(
          input.groupBy(spec.groupsAnd()),
          spec.eachOutput(output -> spec.aggregate.function.apply(output.whenKeyMatches())));
    });
  }

  /** Spark's own {@code groupBy().pivot().agg()}. */
  @Benchmark
  @Named("native")
  public Dataset<Row> nativePivot() {
    return timed(() -> {
      PivotSpec spec = spec();
      return spec.finish(
          agg(
              input.groupBy(spec.groupsAnd()).pivot(KEY, spec.pivotValues()),
              spec.aggregatedMeasures()));
    });
  }

  /**
   * The library's {@code Projections.pivot}, which replaces Spark's conditions when there are many.
   */
  @Benchmark
  public Dataset<Row> twoPhase() {
    Sessions.require(3, 0, "the library");
    return timed(() -> {
      PivotSpec spec = spec();
      return spec.finish(
          Projections.pivot(
              input, Arrays.asList(GROUP), KEY, spec.pivotValues(), spec.aggregatedMeasures()));
    });
  }

  /** Spark's {@code agg} takes its first column apart from the rest. */
  private static Dataset<Row> agg(RelationalGroupedDataset groups, Column[] aggregates) {
    return groups.agg(aggregates[0], Arrays.copyOfRange(aggregates, 1, aggregates.length));
  }
}
