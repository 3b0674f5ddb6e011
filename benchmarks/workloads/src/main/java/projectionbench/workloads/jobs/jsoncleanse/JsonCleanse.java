package projectionbench.workloads.jobs.jsoncleanse;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.from_json;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.to_json;
import static org.apache.spark.sql.functions.when;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import projectionbench.workloads.data.SparkPaths;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Axis;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.measure.TakesInput;
import projectionbench.workloads.measure.Workload;
import projectionbench.workloads.shim.Catalyst;
import projectionbench.workloads.shim.Connect;

/**
 * Parse web visits from JSON, repair them, and write JSON. Before Spark 3.3 the optimizer copies a
 * struct's whole expression into every place that reads it, so overwriting the struct repair after
 * repair multiplies the {@code from_json} calls exponentially (SPARK-36718). Every strategy reads
 * the same local file, since the one that streams cannot read from memory.
 */
@TakesInput
public class JsonCleanse extends Workload {
  /** Repairs to make, of five: private user, browser, device type, network, site. */
  @Param({"1", "2", "3", "4", "5"})
  @Axis(max = 5)
  public int depth;

  /** Visits to generate when no file is given. */
  @Param("1000")
  @Axis(max = 1_000_000_000)
  public int rows;

  private String folder;
  private Dataset<Row> lines;

  @Override
  protected void validate() {
    Inputs.userFile().ifPresent(VisitFiles::validate);
  }

  @Override
  protected void prepare() {
    if (!Sessions.classic().sparkContext().isLocal()) {
      throw Refusal.unsupported("its input is a file on the driver, which a cluster cannot read");
    }
    folder =
        SparkPaths.literal(
            Inputs.userFile()
                .map(VisitFiles::copyOf)
                .orElseGet(() -> VisitFiles.generated(rows))
                .toString());
    lines = Sessions.get().read().text(folder);
  }

  @Override
  protected Answer answer() {
    int repairs = depth;
    return Answer.of(
        new StructType().add("value", "string"),
        lines
            .javaRDD()
            .map(line -> RowFactory.create(VisitAnswer.repaired(line.getString(0), repairs))));
  }

  private static Dataset<Row> parsed(Dataset<Row> lines) {
    return lines.select(from_json(col("value"), Visits.SCHEMA).as("value"));
  }

  private static Dataset<Row> written(Dataset<Row> frame, Column visit) {
    return frame.select(to_json(visit).as("value"));
  }

  /** The one struct column, overwritten by a {@code withColumn} for each repair. */
  @Benchmark
  public Dataset<Row> overwriteStruct() {
    Sessions.require(3, 1, "withField");
    return timed(() -> overwritten(parsed(lines)));
  }

  private Dataset<Row> overwritten(Dataset<Row> visits) {
    Dataset<Row> frame = visits;
    for (Repair repair : Repair.first(depth, "value.")) {
      Column fixed = withFields(col("value"), repair.fixes);
      frame = frame.withColumn("value", when(repair.applies, fixed).otherwise(col("value")));
    }
    return written(frame, col("value"));
  }

  private static Column withFields(Column struct, Map<String, Column> fields) {
    Column edited = struct;
    for (Map.Entry<String, Column> field : fields.entrySet()) {
      edited = edited.withField(field.getKey(), field.getValue());
    }
    return edited;
  }

  /**
   * One {@code withColumn} that holds a chain of {@code withField} calls, where each dotted path
   * repeats the chain so far.
   */
  @Benchmark
  public Dataset<Row> withFieldChain() {
    Sessions.require(3, 1, "withField");
    return timed(() -> {
      Column repaired = withFields(col("value"), Repair.repairedFields(depth));
      return written(parsed(lines).withColumn("value", repaired), col("value"));
    });
  }

  /** {@code select("value.*")}, then a {@code withColumn} for each repair on a top-level struct. */
  @Benchmark
  public Dataset<Row> flattened() {
    Sessions.require(3, 1, "withField");
    return timed(() -> {
      Dataset<Row> frame = parsed(lines).select("value.*");
      for (Repair repair : Repair.first(depth, "")) {
        String top = repair.fixes.keySet().iterator().next().split("\\.", 2)[0];
        Column fixed = col(top);
        for (Map.Entry<String, Column> fix : repair.fixes.entrySet()) {
          String[] path = fix.getKey().split("\\.", 2);
          fixed = path.length == 1 ? fix.getValue() : fixed.withField(path[1], fix.getValue());
        }
        frame = frame.withColumn(top, when(repair.applies, fixed).otherwise(col(top)));
      }
      return written(frame, struct(col("*")));
    });
  }

  /** One new struct, built field by field. */
  @Benchmark
  public Dataset<Row> rebuildStruct() {
    return timed(
        () -> written(parsed(lines), rebuilt(Visits.SCHEMA, "", Repair.repairedFields(depth))));
  }

  private static Column rebuilt(StructType type, String prefix, Map<String, Column> repaired) {
    List<Column> fields = new ArrayList<>();
    for (StructField field : type.fields()) {
      String path = prefix + field.name();
      Column value = repaired.getOrDefault(path, col("value." + path));
      if (repaired.keySet().stream().anyMatch(other -> other.startsWith(path + "."))) {
        // Without the guard, a null struct would come back as a struct of nulls.
        StructType inner = (StructType) field.dataType();
        value = when(value.isNotNull(), rebuilt(inner, path + ".", repaired));
      }
      fields.add(value.as(field.name()));
    }
    return struct(fields.toArray(new Column[0]));
  }

  /**
   * Parsed in a run-once stream and repaired in {@code foreachBatch}, which cuts the plan; the
   * whole stream counts as build time, and the plan shown only reads its stored output.
   */
  @Benchmark
  public Dataset<Row> foreachBatch() {
    if (Connect.isOn()) {
      throw Refusal.unsupported(
          "Connect runs foreachBatch on the server, so the client cannot get its frame");
    }
    Sessions.require(3, 1, "withField");
    return timed(() -> {
      List<Dataset<Row>> output = new ArrayList<>();
      runOnce(
          parsed(Sessions.get().readStream().text(folder)),
          (batch, id) -> output.add(overwritten(batch).localCheckpoint()));
      return output.get(0);
    });
  }

  // Trigger.AvailableNow needs Spark 3.3. Spark deletes the temporary checkpoint when it is done.
  @SuppressWarnings("deprecation")
  private static void runOnce(Dataset<Row> stream, VoidFunction2<Dataset<Row>, Long> sink) {
    try {
      stream.writeStream().trigger(Trigger.Once()).foreachBatch(sink).start().awaitTermination();
    } catch (StreamingQueryException | TimeoutException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A Java function from row to row, between {@code from_json} and {@code to_json}. */
  @Benchmark
  public Dataset<Row> map() {
    return timed(() -> {
      int repairs = depth;
      MapFunction<Row, Row> repair = visit -> VisitRows.repaired(visit, repairs);
      Dataset<Row> visits = parsed(lines).select("value.*");
      return written(visits.map(repair, Catalyst.rowEncoder(Visits.SCHEMA)), struct(col("*")));
    });
  }
}
