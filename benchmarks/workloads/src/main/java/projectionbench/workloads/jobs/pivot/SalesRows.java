package projectionbench.workloads.jobs.pivot;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import projectionbench.workloads.data.Grid;
import projectionbench.workloads.data.RowRandom;

/** Generates the pivot's input in the form of {@code datasets/pivot/sales.csv}, at any size. */
final class SalesRows implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int ONE_NULL_MEASURE_IN = 50;

  private final int shops;
  private final int tills;
  private final int measures;
  private final KeyType keyType;
  private final boolean textMeasures;

  SalesRows(int shops, int tills, int measures, KeyType keyType, boolean textMeasures) {
    this.shops = shops;
    this.tills = tills;
    this.measures = measures;
    this.keyType = keyType;
    this.textMeasures = textMeasures;
  }

  /** Measures are whole numbers, or those as text, so a sum is the same in any order. */
  StructType schema() {
    StructType schema = new StructType().add("shop", "int").add("till", keyType.sql);
    for (int i = 0; i < measures; i++) {
      schema = schema.add("m" + i, textMeasures ? "string" : "long");
    }
    return schema;
  }

  /** Every value of the pivot key, in order. The first is null. */
  List<Object> tills() {
    return Grid.each(tills, this::till);
  }

  /** Sales fall evenly on shops and tills, except that the first rows visit every till once. */
  Row row(int index) {
    RowRandom random = new RowRandom(index);
    Object[] values = new Object[2 + measures];
    values[0] = random.below(shops);
    values[1] = till(index < tills ? index : random.below(tills));
    for (int i = 2; i < values.length; i++) {
      values[i] =
          random.below(ONE_NULL_MEASURE_IN) == 0 ? null : measure(random.below(2000) - 500L);
    }
    return RowFactory.create(values);
  }

  private Object measure(long amount) {
    return textMeasures ? Long.toString(amount) : amount;
  }

  private @Nullable Object till(int index) {
    return index == 0 ? null : keyType.keyOfTill.apply(index);
  }

  @Override
  public String toString() {
    return "sales shops=" + shops + " tills=" + tills + " " + schema().catalogString();
  }
}
