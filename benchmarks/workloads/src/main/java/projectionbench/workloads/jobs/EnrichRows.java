package projectionbench.workloads.jobs;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Axis;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.measure.Named;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.measure.Workload;
import projectionbench.workloads.shim.Catalyst;

/**
 * Attach fetched values to each id in a list on the driver. A frame for each id makes the plan grow
 * with the data: every union analyses all that came before it, and every id becomes a task.
 */
public class EnrichRows extends Workload {
  private static final StructType ID = new StructType().add("id", "long");
  private static final String TEXT = "fetched";

  /** Ids to enrich. */
  @Param({"10", "25", "50", "100"})
  @Axis(max = 10_000_000)
  public int rows;

  /** Values to attach to each id: a constant text alternates with id + 10, id + 20 and so on. */
  @Param("2")
  @Axis
  public int columns;

  private List<Long> ids;

  @Override
  protected void prepare() {
    ids = LongStream.range(0, rows).boxed().collect(Collectors.toList());
  }

  @Override
  protected Answer answer() {
    int width = columns;
    return Answer.of(
        schema(),
        Inputs.indices(rows)
            .map(id -> {
              List<Object> values = new ArrayList<>(Collections.singleton((long) id));
              for (long value = id + 10L; values.size() <= width; value += 10) {
                Collections.addAll(values, TEXT, value);
              }
              return RowFactory.create(values.subList(0, 1 + width).toArray());
            }));
  }

  /** Stands in for a call to a service. Columns count from 1. */
  private static Object fetch(long id, int column) {
    return column % 2 == 1 ? TEXT : (Object) (id + 5L * column);
  }

  private StructType schema() {
    StructType schema = ID;
    for (int i = 1; i <= columns; i++) {
      schema = schema.add("value" + i, i % 2 == 1 ? DataTypes.StringType : DataTypes.LongType);
    }
    return schema;
  }

  private static Dataset<Row> frameOf(List<Long> ids) {
    List<Row> rows = ids.stream().map(id -> RowFactory.create(id)).collect(Collectors.toList());
    return Sessions.get().createDataFrame(rows, ID);
  }

  /**
   * A one-row frame for each id and a {@code withColumn} for each value, combined by a chain of
   * unions.
   */
  @Benchmark
  public Dataset<Row> unionChain() {
    return timed(() -> ids.stream().map(this::oneRowFrame).reduce(Dataset::union).get());
  }

  private Dataset<Row> oneRowFrame(long id) {
    Dataset<Row> frame = frameOf(Collections.singletonList(id));
    for (int i = 1; i <= columns; i++) {
      frame = frame.withColumn("value" + i, lit(fetch(id, i)));
    }
    return frame;
  }

  /** The same one-row frames, combined by a balanced tree of unions. */
  @Benchmark
  public Dataset<Row> unionBalanced() {
    return timed(() -> united(ids));
  }

  private Dataset<Row> united(List<Long> some) {
    int half = some.size() / 2;
    return half == 0
        ? oneRowFrame(some.get(0))
        : united(some.subList(0, half)).union(united(some.subList(half, some.size())));
  }

  /** One list of finished rows, handed to {@code createDataFrame}. */
  @Benchmark
  @Named("create-dataframe")
  public Dataset<Row> createDataFrame() {
    return timed(() -> {
      List<Row> all = ids.stream().map(id -> row(id, columns)).collect(Collectors.toList());
      return Sessions.get().createDataFrame(all, schema());
    });
  }

  private static Row row(long id, int columns) {
    Object[] values = new Object[1 + columns];
    Arrays.setAll(values, i -> i == 0 ? (Object) id : fetch(id, i));
    return RowFactory.create(values);
  }

  /** One frame of ids, with the values fetched on the executors in a {@code map}. */
  @Benchmark
  public Dataset<Row> map() {
    return timed(() -> {
      int width = columns;
      MapFunction<Row, Row> enrich = id -> row(id.getLong(0), width);
      return frameOf(ids).map(enrich, Catalyst.rowEncoder(schema()));
    });
  }

  /** One frame of ids and one {@code select}, for values that can be written as expressions. */
  @Benchmark
  public Dataset<Row> select() {
    return timed(() -> {
      Column[] list = new Column[1 + columns];
      list[0] = col("id");
      for (int i = 1; i <= columns; i++) {
        list[i] = (i % 2 == 1 ? lit(TEXT) : col("id").plus(5L * i)).as("value" + i);
      }
      return frameOf(ids).select(list);
    });
  }
}
