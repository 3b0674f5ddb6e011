package projectionbench.workloads.jobs.structfields;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.when;
import static projectionbench.workloads.shim.SeqCalls.dropField;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Axis;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.measure.Workload;

/**
 * Add and drop fields of a nested struct. An edit by dotted path repeats the expression so far once
 * for each level of the path, so a chain of such edits grows exponentially. A null struct must stay
 * null.
 */
public class StructFields extends Workload {
  /** Fields to edit in the innermost struct, of which half (rounded up) are added, half dropped. */
  @Param({"1", "2", "3"})
  @Axis
  public int columns;

  /** How many structs down the fields lie, where 1 is a top-level struct column. */
  @Param({"1", "2", "3"})
  @Axis(max = 100)
  public int depth;

  /** Rows of input. */
  @Param("1000")
  @Axis(max = 1_000_000_000)
  public int rows;

  private List<Integer> dropped;
  private List<Integer> added;
  private Dataset<Row> input;

  @Override
  protected void prepare() {
    dropped = IntStream.range(0, columns / 2).boxed().collect(Collectors.toList());
    added = IntStream.range(columns / 2, columns).boxed().collect(Collectors.toList());
    NestedRows before = new NestedRows(depth, dropped);
    input =
        Inputs.generated(
            "struct-fields " + columns + " " + depth, before.schema(), rows, before::row);
  }

  @Override
  protected Answer answer() {
    NestedRows after = new NestedRows(depth, added);
    return Answer.of(after.schema(), Inputs.indices(rows).map(after::row));
  }

  /** A chain of {@code withField} and {@code dropFields} calls, each with the full dotted path. */
  @Benchmark
  public Dataset<Row> dottedPath() {
    Sessions.require(3, 1, "withField");
    return timed(() -> {
      String path = String.join("", Collections.nCopies(depth - 1, "s."));
      return input.withColumn("s", edited(col("s"), path));
    });
  }

  private Column edited(Column struct, String path) {
    Column edited = struct;
    for (int number : added) {
      edited = edited.withField(path + "f" + number, col("id").plus(number));
    }
    for (int number : dropped) {
      edited = dropField(edited, path + "f" + number);
    }
    return edited;
  }

  /** One {@code withField} for each level, with all the edits made on the innermost struct. */
  @Benchmark
  public Dataset<Row> perLevel() {
    Sessions.require(3, 1, "withField");
    return timed(() -> input.withColumn("s", editedBelow("s", 1)));
  }

  private Column editedBelow(String path, int level) {
    return level == depth
        ? edited(col(path), "")
        : col(path).withField("s", editedBelow(path + ".s", level + 1));
  }

  /** Every level built anew with {@code struct}, from the fields that stay. */
  @Benchmark
  public Dataset<Row> rebuildStruct() {
    return timed(() -> input.withColumn("s", rebuilt("s", 1)));
  }

  private Column rebuilt(String path, int level) {
    List<Column> fields = new ArrayList<>();
    fields.add(col(path + ".keep").as("keep"));
    if (level == depth) {
      added.forEach(number -> fields.add(col("id").plus(number).as("f" + number)));
    } else {
      fields.add(rebuilt(path + ".s", level + 1).as("s"));
    }
    return when(col(path).isNotNull(), struct(fields.toArray(new Column[0])));
  }
}
