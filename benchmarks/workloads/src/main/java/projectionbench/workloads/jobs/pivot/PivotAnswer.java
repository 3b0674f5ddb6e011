package projectionbench.workloads.jobs.pivot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import projectionbench.workloads.measure.Answer;

/** Pivots {@link SalesRows} in plain Java. Spark only brings each shop's rows together. */
final class PivotAnswer {
  private static final int FIRST_MEASURE = 2;

  private PivotAnswer() {}

  static Answer of(StructType input, JavaRDD<Row> sales, List<?> tills, String aggregate) {
    String type =
        aggregate.equals("avg") ? "double" : aggregate.equals("max-string") ? "string" : "long";
    String[] names = input.fieldNames();
    StructType schema = new StructType().add(input.fields()[0]);
    for (Object till : tills) {
      for (int i = FIRST_MEASURE; i < names.length; i++) {
        schema = schema.add(names[i] + "_TN" + till, type);
      }
    }
    return Answer.of(
        schema,
        sales
            .groupBy(sale -> sale.getInt(0))
            .map(shop -> pivot(shop._1(), shop._2(), tills, names.length, aggregate)));
  }

  private static Row pivot(
      int shop, Iterable<Row> sales, List<?> tills, int width, String aggregate) {
    Map<Object, List<Row>> byTill = new HashMap<>();
    sales.forEach(sale -> byTill.computeIfAbsent(sale.get(1), till -> new ArrayList<>()).add(sale));
    List<Object> wide = new ArrayList<>();
    wide.add(shop);
    for (Object till : tills) {
      List<Row> cell = byTill.getOrDefault(till, new ArrayList<>());
      for (int i = FIRST_MEASURE; i < width; i++) {
        wide.add(reduce(present(cell, i), aggregate));
      }
    }
    return RowFactory.create(wide.toArray());
  }

  private static List<Object> present(List<Row> cell, int measure) {
    return cell.stream()
        .map(sale -> sale.get(measure))
        .filter(Objects::nonNull)
        .collect(Collectors.toList());
  }

  private static @Nullable Object reduce(List<Object> values, String aggregate) {
    if (values.isEmpty() && !aggregate.equals("count")) {
      return null;
    }
    if (aggregate.equals("max-string")) {
      return values.stream().map(String.class::cast).max(Comparator.naturalOrder()).get();
    }
    LongSummaryStatistics summary = values.stream().mapToLong(Long.class::cast).summaryStatistics();
    switch (aggregate) {
      case "sum":
        return summary.getSum();
      case "avg":
        return summary.getAverage();
      case "count":
        return summary.getCount();
      case "min":
        return summary.getMin();
      case "max":
        return summary.getMax();
      default:
        throw new IllegalArgumentException("no aggregate is called " + aggregate);
    }
  }
}
