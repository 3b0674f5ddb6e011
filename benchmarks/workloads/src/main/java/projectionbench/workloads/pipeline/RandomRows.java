package projectionbench.workloads.pipeline;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.shim.Catalyst;

/**
 * Seeded rows of any schema. Numbers are small and positive and strings hold digits, so that
 * division, products and casts do not throw in ANSI mode.
 */
final class RandomRows {
  private static final int ONE_NULL_IN = 20;
  private static final int ELEMENTS = 3;
  private static final LocalDateTime EARLIEST = LocalDateTime.of(2020, 1, 1, 0, 0);

  private final SplittableRandom random;

  private RandomRows(int seed) {
    random = new SplittableRandom(seed);
  }

  static Row row(StructType schema, int index) {
    return new RandomRows(index).struct(schema);
  }

  private Row struct(StructType schema) {
    return RowFactory.create(
        Arrays.stream(schema.fields())
            .map(field -> isNull(field) ? null : value(field.dataType()))
            .toArray());
  }

  private boolean isNull(StructField field) {
    return field.nullable() && random.nextInt(ONE_NULL_IN) == 0;
  }

  private Object value(DataType type) {
    int number = random.nextInt(1, 101);
    switch (type.typeName().replaceAll("[( ].*", "")) {
      case "boolean":
        return random.nextBoolean();
      case "byte":
        return (byte) (number % 10 + 1);
      case "short":
        return (short) number;
      case "integer":
        return number;
      case "long":
        return (long) number;
      case "float":
        return number + random.nextInt(4) / 4f;
      case "double":
        return number + random.nextInt(100) / 100.0;
      case "decimal":
        return decimal((DecimalType) type);
      case "string":
        return Integer.toString(number);
      case "binary":
        return Integer.toString(number).getBytes(StandardCharsets.UTF_8);
      case "date":
        return java.sql.Date.valueOf(time().toLocalDate());
      case "timestamp":
        return Timestamp.from(time().toInstant(ZoneOffset.UTC));
      case "timestamp_ntz":
        return time();
      case "time":
        return time().toLocalTime();
      case "interval":
        return type.typeName().matches("interval (year|month).*")
            ? Period.ofYears(number)
            : Duration.ofDays(number);
      case "array":
        return Stream.generate(() -> value(((ArrayType) type).elementType()))
            .limit(ELEMENTS)
            .toArray();
      case "map":
        return map((MapType) type);
      case "struct":
        return struct((StructType) type);
      default:
        throw Refusal.badInput(
            "input.schema: cannot generate values of type "
                + type.simpleString()
                + "; use input.path");
    }
  }

  private BigDecimal decimal(DecimalType type) {
    int scale = Math.min(type.scale(), 2);
    int digits = Math.min(type.precision() - type.scale(), 2) + scale;
    return BigDecimal.valueOf(
        random.nextLong(1, BigInteger.TEN.pow(digits).longValueExact()), scale);
  }

  private LocalDateTime time() {
    return EARLIEST.plusSeconds(random.nextLong(TimeUnit.DAYS.toSeconds(5 * 365)));
  }

  private Object map(MapType type) {
    Map<Object, Object> entries = new LinkedHashMap<>();
    for (int i = 0; i < ELEMENTS; i++) {
      entries.put(value(type.keyType()), value(type.valueType()));
    }
    return Catalyst.rowMap(entries);
  }
}
