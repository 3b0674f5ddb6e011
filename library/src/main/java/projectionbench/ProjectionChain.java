package projectionbench;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;

/**
 * A frame whose calls that set, rename and drop columns do not analyse the whole plan again. Each
 * call gives the plan that the same call on a {@code Dataset} gives, or throws the same exception.
 *
 * <p>A chain is immutable, as a frame is: each call returns a new chain, so keep what it returns.
 */
public final class ProjectionChain {
  private final ChainFrame frame;
  private final SparkSession session;

  private ProjectionChain(ChainFrame frame, SparkSession session) {
    this.frame = frame;
    this.session = session;
  }

  static ProjectionChain of(Dataset<?> input) {
    if (ConnectFrames.isConnect(input)) {
      FallbackLog.logOnce(ChainFrame.OPERATION, "a Spark Connect client has no analyzer");
    } else {
      try {
        return new ProjectionChain(IncrementalFrame.of(input), input.sparkSession());
      } catch (ReflectiveOperationException | RuntimeException | LinkageError failure) {
        FallbackLog.logOnce(ChainFrame.OPERATION, failure);
      }
    }
    return new ProjectionChain(new PlainFrame(input), input.sparkSession());
  }

  /**
   * Adds a column, or replaces the columns of that name.
   *
   * @param name the column's name
   * @param value any column that {@code Dataset.withColumn} takes
   * @return a chain with one more step
   */
  public ProjectionChain withColumn(String name, Column value) {
    return applyStep(Step.withColumn(name, value));
  }

  /**
   * Adds or replaces several columns at once. Like {@code Dataset.withColumns}, it needs Spark 3.3,
   * and does not keep the order of a map with more than four entries.
   *
   * @param values the columns, by name
   * @return a chain with one more step
   */
  public ProjectionChain withColumns(Map<String, Column> values) {
    requireSpark(3, 3, "withColumns");
    return applyStep(Step.withColumns(values));
  }

  /**
   * Adds or replaces several columns at once, in the order of {@code names}, as PySpark's {@code
   * withColumns} does. It needs Spark 3.3.
   *
   * @param names the columns' names
   * @param values the column for each name
   * @return a chain with one more step
   */
  public ProjectionChain withColumns(List<String> names, List<Column> values) {
    requireSpark(3, 3, "withColumns");
    return applyStep(Step.withColumns(names, values));
  }

  /**
   * Renames the columns of that name, if there are any.
   *
   * @param name the present name
   * @param newName the name that later steps use
   * @return a chain with one more step
   */
  public ProjectionChain withColumnRenamed(String name, String newName) {
    return applyStep(Step.withColumnRenamed(name, newName));
  }

  /**
   * Renames several columns. Like {@code Dataset.withColumnsRenamed}, it needs Spark 3.4.
   *
   * @param newNames the new names, by present name
   * @return a chain with one more step
   */
  public ProjectionChain withColumnsRenamed(Map<String, String> newNames) {
    requireSpark(3, 4, "withColumnsRenamed");
    return applyStep(Step.withColumnsRenamed(newNames));
  }

  /**
   * Renames several columns as PySpark's {@code withColumnsRenamed} does: in the order of {@code
   * names} on Spark 4, and in the order of a hash map on Spark 3.4 and 3.5.
   *
   * @param names the present names
   * @param newNames the new name for each
   * @return a chain with one more step
   */
  public ProjectionChain withColumnsRenamed(List<String> names, List<String> newNames) {
    if (names.size() != newNames.size()) {
      throw new IllegalArgumentException(
          "names has " + names.size() + " elements, but newNames has " + newNames.size() + ".");
    }
    if (isSparkAtLeast(4, 0)) {
      return applyStep(Step.withColumnsRenamed(names, newNames));
    }
    Map<String, String> newNamesByName = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      newNamesByName.put(names.get(i), newNames.get(i));
    }
    return withColumnsRenamed(newNamesByName);
  }

  /**
   * Drops the columns of those names, if there are any.
   *
   * @param names the columns' names, in which dots and backticks have no special meaning
   * @return a chain with one more step
   */
  public ProjectionChain drop(String... names) {
    return applyStep(Step.drop(names));
  }

  /**
   * Drops one column, such as one side's copy of a join key.
   *
   * @param column any column that {@code Dataset.drop} takes
   * @return a chain with one more step
   */
  public ProjectionChain drop(Column column) {
    return applyStep(Step.drop(column));
  }

  /**
   * Applies a function to this chain, so that a helper method can be called between other steps.
   *
   * @param function a function that adds steps
   * @return the result of {@code function}
   */
  public ProjectionChain transform(Function<ProjectionChain, ProjectionChain> function) {
    return function.apply(this);
  }

  /**
   * Returns the schema after the last step.
   *
   * @return what {@code Dataset.schema} returns
   */
  public StructType schema() {
    return frame.getSchema();
  }

  /**
   * Returns the column names after the last step.
   *
   * @return what {@code Dataset.columns} returns
   */
  public String[] columns() {
    return schema().fieldNames();
  }

  /**
   * Returns the name and the type of each column after the last step.
   *
   * @return what {@code Dataset.dtypes} returns
   */
  @SuppressWarnings("unchecked") // Java cannot create an array of a generic type.
  public Tuple2<String, String>[] dtypes() {
    return (Tuple2<String, String>[])
        Arrays.stream(schema().fields())
            .map(field -> new Tuple2<>(field.name(), field.dataType().toString()))
            .toArray(Tuple2<?, ?>[]::new);
  }

  /**
   * Returns a reference to a column as it is after the last step.
   *
   * @param name any name that {@code Dataset.col} takes
   * @return a column that later steps, and the frame from {@link #toDF}, can use
   */
  public Column col(String name) {
    return frame.getDataset().col(name);
  }

  /**
   * Is {@link #col}, for Scala's {@code chain("name")}.
   *
   * @param name any name that {@code Dataset.col} takes
   * @return the result of {@link #col}
   */
  public Column apply(String name) {
    return col(name);
  }

  /**
   * Returns the result of the steps. It runs no job.
   *
   * @return the frame that the same calls on the input would give
   */
  public Dataset<Row> toDF() {
    return frame.getDataset().toDF();
  }

  private ProjectionChain applyStep(Step step) {
    return new ProjectionChain(frame.apply(step), session);
  }

  private void requireSpark(int major, int minor, String method) {
    if (!isSparkAtLeast(major, minor)) {
      throw new UnsupportedOperationException(
          method + " needs Spark " + major + "." + minor + " or later.");
    }
  }

  private boolean isSparkAtLeast(int major, int minor) {
    String[] parts = session.version().split("\\.", -1);
    int actualMajor = Integer.parseInt(parts[0]);
    return actualMajor > major || (actualMajor == major && Integer.parseInt(parts[1]) >= minor);
  }
}
