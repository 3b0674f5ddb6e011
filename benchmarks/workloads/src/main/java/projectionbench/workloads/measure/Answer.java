package projectionbench.workloads.measure;

import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import projectionbench.workloads.shim.Catalyst;
import projectionbench.workloads.shim.Reflect;
import scala.Tuple2;

/**
 * A result reduced to what must agree: column names, order and types, and the rows as a multiset.
 * Rows are hashed where they are computed, so no input is too large to check.
 */
public final class Answer {
  private final List<String> columns = new ArrayList<>();
  private final Set<String> unstable;
  private final List<String> uncheckedColumns = new ArrayList<>();
  private final Checksum rows;

  private Answer(StructType schema, JavaRDD<Row> rows, Set<String> unstable) {
    this.unstable = unstable;
    StructField[] fields = schema.fields();
    boolean[] skipped = new boolean[fields.length];
    for (int i = 0; i < fields.length; i++) {
      columns.add(fields[i].name() + " " + fields[i].dataType().catalogString());
      skipped[i] = unstable.contains(fields[i].name());
      if (skipped[i]) {
        uncheckedColumns.add(fields[i].name());
      }
    }
    this.rows = rows.map(row -> Checksum.of(row, skipped)).fold(new Checksum(0, 0), Checksum::plus);
  }

  /** Rows worked out in plain Java. Arrays may be lists, and maps Java maps. */
  public static Answer of(StructType schema, JavaRDD<Row> rows) {
    return new Answer(schema, rows, Collections.emptySet());
  }

  public static Answer of(Dataset<Row> frame) {
    return of(frame, Collections.emptySet());
  }

  /** A frame whose {@code unstable} columns differ on every run: only their types must agree. */
  public static Answer of(Dataset<Row> frame, Set<String> unstable) {
    return new Answer(frame.schema(), Catalyst.rows(frame), unstable);
  }

  /** Throws a wrong-result {@link Refusal} unless the frame holds this answer. It quotes no row. */
  public void require(Dataset<Row> frame) {
    Answer actual = of(frame, unstable);
    for (int i = 0; i < Math.max(columns.size(), actual.columns.size()); i++) {
      if (!actual.column(i).equals(column(i))) {
        throw Refusal.wrongResult(
            "column " + (i + 1) + " is " + actual.column(i) + ", expected " + column(i));
      }
    }
    if (actual.rows.count != rows.count) {
      throw Refusal.wrongResult(actual.rows.count + " rows, expected " + rows.count);
    }
    if (actual.rows.sum != rows.sum) {
      throw Refusal.wrongResult("the columns and row count are right, but the values are not");
    }
  }

  /** Equal for equal answers on any Spark. The x stops a spreadsheet reading it as a number. */
  public String fingerprint() {
    return "x" + Long.toHexString(hash(columns + " " + rows.count + " " + rows.sum));
  }

  /** The columns of which only the type is checked, in the frame's order. */
  public List<String> uncheckedColumns() {
    return uncheckedColumns;
  }

  /** Text that is equal exactly when the values are, on any Spark and JDK. */
  public static String canonical(@Nullable Object value) {
    return Checksum.canonical(value);
  }

  private String column(int index) {
    return index < columns.size() ? "[" + columns.get(index) + "]" : "absent";
  }

  private static long hash(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).getMostSignificantBits();
  }

  private static final class Checksum implements Serializable {
    private static final long serialVersionUID = 1;
    final long count;
    final long sum;

    Checksum(long count, long sum) {
      this.count = count;
      this.sum = sum;
    }

    static Checksum of(Row row, boolean[] skipped) {
      List<String> values = new ArrayList<>();
      for (int i = 0; i < row.length(); i++) {
        values.add(i < skipped.length && skipped[i] ? "?" : canonical(row.get(i)));
      }
      return new Checksum(1, hash(values.toString()));
    }

    Checksum plus(Checksum other) {
      return new Checksum(count + other.count, sum + other.sum);
    }

    /** Text that is equal exactly when the values are, whatever their collection classes. */
    private static String canonical(@Nullable Object value) {
      if (value == null) {
        return "null";
      } else if (value instanceof String) {
        return ((String) value).length() + ":" + value;
      } else if (value instanceof Double || value instanceof Float) {
        // Bits, because JDK 19 changed how doubles print.
        return "d" + Double.doubleToLongBits(((Number) value).doubleValue());
      } else if (value instanceof BigDecimal) {
        return ((BigDecimal) value).stripTrailingZeros().toPlainString();
      } else if (value instanceof byte[]) {
        return Arrays.toString((byte[]) value);
      } else if (value instanceof Row) {
        return "row" + of((Row) value, new boolean[0]).sum;
      } else if (value instanceof Tuple2) {
        return entry(((Tuple2<?, ?>) value)._1(), ((Tuple2<?, ?>) value)._2());
      } else if (value instanceof Map.Entry) {
        return entry(((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue());
      } else if (value instanceof Map) {
        return each(((Map<?, ?>) value).entrySet(), true);
      } else if (value instanceof scala.collection.Iterable) {
        return each(Reflect.elements(value), value instanceof scala.collection.Map);
      } else if (value instanceof List) {
        return each((List<?>) value, false);
      }
      return value.toString();
    }

    private static String entry(@Nullable Object key, @Nullable Object value) {
      return canonical(key) + "=" + canonical(value);
    }

    private static String each(Iterable<?> elements, boolean unordered) {
      List<String> texts = new ArrayList<>();
      elements.forEach(element -> texts.add(canonical(element)));
      if (unordered) {
        Collections.sort(texts);
      }
      return texts.toString();
    }
  }
}
