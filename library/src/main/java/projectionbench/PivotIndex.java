package projectionbench;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Maps a key to its index among a pivot's distinct values. Keys are in Spark's internal form and
 * compare as {@code <=>} does, so null, NaN, binary and collated keys match.
 */
final class PivotIndex implements Serializable {
  private static final long serialVersionUID = 2;

  private final DataType keyType;

  /** Literals, because their {@code equals} compares binary values by content. */
  private final List<Literal> values = new ArrayList<>();

  // Built again on each executor, because a collation's comparator is not serializable.
  private transient volatile @Nullable Map<@Nullable Object, Integer> indices;

  /** Of the {@code values} that are equal, only the first gets an index. */
  PivotIndex(DataType keyType, List<@Nullable Object> values) {
    this.keyType = keyType;
    Map<@Nullable Object, Integer> distinct = createMap();
    for (Object value : values) {
      if (distinct.putIfAbsent(value, distinct.size()) == null) {
        this.values.add(new Literal(value, keyType));
      }
    }
    indices = distinct;
  }

  int size() {
    return values.size();
  }

  /** Returns -1 if {@code key} is not among the values. */
  int indexOf(@Nullable Object key) {
    Map<@Nullable Object, Integer> map = indices;
    if (map == null) {
      map = createMap();
      for (Literal value : values) {
        map.put(value.value(), map.size());
      }
      indices = map;
    }
    return map.getOrDefault(key, -1);
  }

  private Map<@Nullable Object, Integer> createMap() {
    return new TreeMap<>(Comparator.nullsFirst(TypeUtils.getInterpretedOrdering(keyType)));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof PivotIndex && values.equals(((PivotIndex) other).values));
  }

  /** Takes constant time, because Spark hashes the index once for each output column. */
  @Override
  public int hashCode() {
    return values.size();
  }

  /** The text that {@code explain} shows. */
  @Override
  public String toString() {
    return values.size() + " values";
  }
}
