package projectionbench.workloads.jobs.structfields;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import projectionbench.workloads.data.RowRandom;

/**
 * Rows of {@code id} and a struct {@code s}. Each struct holds {@code keep} and the next {@code s},
 * and the innermost holds {@code keep} and numbered fields, where {@code f3} is the id plus 3.
 */
final class NestedRows implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int ONE_NULL_STRUCT_IN = 10;

  private final int depth;
  private final int[] numbers;

  NestedRows(int depth, List<Integer> numbers) {
    this.depth = depth;
    this.numbers = numbers.stream().mapToInt(Integer::intValue).toArray();
  }

  StructType schema() {
    StructType struct = new StructType().add("keep", "long");
    for (int number : numbers) {
      struct = struct.add("f" + number, "long");
    }
    for (int level = depth; level > 0; level--) {
      struct = new StructType().add(level == 1 ? "id" : "keep", "long").add("s", struct);
    }
    return struct;
  }

  /** In some rows, the struct at one of the levels is null. */
  Row row(int index) {
    RowRandom random = new RowRandom(index);
    int nullLevel = random.below(ONE_NULL_STRUCT_IN) == 0 ? 1 + random.below(depth) : 0;
    long id = index;
    Stream<Long> values = Arrays.stream(numbers).mapToObj(number -> id + number);
    Row struct = RowFactory.create(Stream.concat(Stream.of(id), values).toArray());
    for (int level = depth; level > 0; level--) {
      struct = RowFactory.create(id, level == nullLevel ? null : struct);
    }
    return struct;
  }
}
