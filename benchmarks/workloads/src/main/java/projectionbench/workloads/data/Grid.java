package projectionbench.workloads.data;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import projectionbench.workloads.measure.Inputs;

/** A wide input of small numbers, in columns {@code c0}, {@code c1} and so on. */
public final class Grid {
  private Grid() {}

  public static String name(int column) {
    return "c" + column;
  }

  public static long value(int row, int column) {
    return (row + 1L) * (column + 1) % 997;
  }

  public static StructType schema(int width, IntFunction<String> name, DataType type) {
    return DataTypes.createStructType(
        each(width, i -> DataTypes.createStructField(name.apply(i), type, true)));
  }

  public static Row row(int width, IntFunction<Object> value) {
    return RowFactory.create(each(width, value).toArray());
  }

  public static <T> List<T> each(int count, IntFunction<T> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.toList());
  }

  public static Dataset<Row> input(int width, int rows) {
    return Inputs.generated(
        "grid " + width,
        schema(width, Grid::name, DataTypes.LongType),
        rows,
        row -> row(width, column -> value(row, column)));
  }
}
