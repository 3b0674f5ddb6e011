package projectionbench.workloads.faults;

import static org.apache.spark.sql.functions.col;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Axis;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.measure.Workload;

/** Strategies that go wrong on purpose from 20 rows on, for the harness's tests. */
public class Faults extends Workload {
  private static final StructType SCHEMA = new StructType().add("n", "int");

  /** Rows of input. */
  @Param("10")
  @Axis
  public int rows;

  private Dataset<Row> input;

  @Override
  protected void prepare() {
    input = Inputs.generated("faults", SCHEMA, rows, n -> RowFactory.create(n));
  }

  @Override
  protected Answer answer() {
    return Answer.of(SCHEMA, Inputs.indices(rows).map(n -> RowFactory.create(n * 2)));
  }

  /** Doubles the number. */
  @Benchmark
  public Dataset<Row> right() {
    return timed(() -> input.select(col("n").multiply(2).as("n")));
  }

  /** Triples it, below 50 rows. */
  @Benchmark
  public Dataset<Row> wrong() {
    return timed(() -> input.select(col("n").multiply(rows < 50 ? 3 : 2).as("n")));
  }

  /** Never returns, and ignores interrupts as Catalyst does. */
  @Benchmark
  public Dataset<Row> hangs() {
    while (rows >= 20) {
      LockSupport.parkNanos(1_000_000);
    }
    return right();
  }

  /** Overflows the stack. */
  @Benchmark
  public Dataset<Row> overflows() {
    return rows >= 20 ? overflows().distinct() : right();
  }

  /** Fills the heap. */
  @Benchmark
  public Dataset<Row> hoards() {
    List<long[]> hoard = new ArrayList<>();
    while (rows >= 20 && hoard.size() < Integer.MAX_VALUE) {
      hoard.add(new long[1 << 24]);
    }
    return right();
  }

  /** Ends its JVM without a word. */
  @Benchmark
  public Dataset<Row> dies() {
    if (rows >= 20) {
      Runtime.getRuntime().halt(137);
    }
    return right();
  }

  /** Calls a method that this Spark lacks. */
  @Benchmark
  public Dataset<Row> lacksApi() {
    throw new NoSuchMethodError("org.apache.spark.sql.Dataset.later()");
  }
}
