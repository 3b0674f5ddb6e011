package projectionbench.workloads.pipeline;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameNaFunctions;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.protocol.PipelineSpec;
import projectionbench.workloads.shim.NodeKind;
import projectionbench.workloads.shim.ParsedSql;
import projectionbench.workloads.steps.Call;
import projectionbench.workloads.steps.Names;
import projectionbench.workloads.steps.Term;

/** The calls of the steps that do more than set, rename or drop a whole column. */
public final class FrameCalls {
  /** The name by which a {@code sql} step reads the frame so far. */
  public static final String VIEW = "frame";

  /** {@code expr} would take the DESC of a sort key for an alias. */
  private static final Pattern DIRECTION =
      Pattern.compile("(?i)(?:(?<=[\\s)`\\]])(ASC|DESC))?(?:\\s+NULLS\\s+(FIRST|LAST))?\\s*$");

  private FrameCalls() {}

  /** Throws for the mistakes that Spark would accept, with another meaning than was intended. */
  static void check(PipelineSpec.Step step) {
    if (step.sql != null && !ParsedSql.isQuery(Sessions.get(), step.sql)) {
      throw new IllegalArgumentException("sql must be a query, such as SELECT * FROM " + VIEW);
    }
    for (String key : step.sort == null ? Collections.<String>emptyList() : step.sort) {
      if (ParsedSql.of(Sessions.get(), sortedValue(key)).kind == NodeKind.ALIAS) {
        throw new IllegalArgumentException(
            "a sort key must be one value, then ASC or DESC and NULLS FIRST or NULLS LAST if needed");
      }
    }
    if (step.expr != null && ParsedSql.of(Sessions.get(), step.expr).kind == NodeKind.ALIAS) {
      throw new IllegalArgumentException("an expr must have no alias; `field` gives it its name");
    }
  }

  static Call of(PipelineSpec.Step step) {
    if (step.filter != null) {
      String condition = step.filter;
      return new Call(df -> df.filter(condition), "filter", condition);
    } else if (step.select != null) {
      String[] items = step.select.toArray(new String[0]);
      return new Call(df -> df.selectExpr(items), "selectExpr", (Object[]) items);
    } else if (step.sort != null) {
      List<Term> keys = step.sort.stream().map(FrameCalls::sortKey).collect(Collectors.toList());
      return new Call(
          df -> df.sort(keys.stream().map(Term::column).toArray(Column[]::new)),
          "sort",
          keys.toArray());
    } else if (step.sql != null) {
      String query = step.sql;
      return new Call(df -> query(df, query), "query", VIEW, query);
    } else if (step.fillna != null) {
      return fill(step.fillna, step.columns);
    }
    Sessions.require(3, 1, "withField");
    String column = Objects.requireNonNull(step.column);
    String field = Objects.requireNonNull(step.field);
    Term value = Term.parsed(Objects.requireNonNull(step.expr));
    Term struct =
        new Term.Method(
            Term.named(column),
            old -> old.withField(field, value.column()),
            "withField",
            field,
            value);
    return new Call(df -> df.withColumn(column, struct.column()), "withColumn", column, struct);
  }

  private static Dataset<Row> query(Dataset<Row> frame, String query) {
    frame.createOrReplaceTempView(VIEW);
    return frame.sparkSession().sql(query);
  }

  /** A sort key without its direction. */
  private static String sortedValue(String key) {
    return DIRECTION.matcher(key).replaceFirst("").trim();
  }

  private static Term sortKey(String key) {
    Term value = Term.parsed(sortedValue(key));
    String direction = key.trim().substring(value.sql().length()).toLowerCase(Locale.ROOT);
    if (direction.contains("desc")) {
      return direction.contains("first")
          ? new Term.Method(value, Column::desc_nulls_first, "desc_nulls_first")
          : new Term.Method(value, Column::desc, "desc");
    }
    return direction.contains("last")
        ? new Term.Method(value, Column::asc_nulls_last, "asc_nulls_last")
        : value;
  }

  private static Call fill(Object value, @Nullable List<String> columns) {
    if (value instanceof Map) {
      Map<String, Object> values = new LinkedHashMap<>();
      ((Map<?, ?>) value).forEach((column, each) -> values.put(literal((String) column), each));
      return new Call(df -> df.na().fill(values), "fillna", values);
    } else if (columns == null) {
      return new Call(df -> fillAll(df.na(), value), "fillna", value);
    }
    List<String> names = columns.stream().map(FrameCalls::literal).collect(Collectors.toList());
    return new Call(
        df -> fillSome(df.na(), value, names.toArray(new String[0])), "fillna", value, names);
  }

  private static Dataset<Row> fillAll(DataFrameNaFunctions nulls, Object value) {
    if (value instanceof Number) {
      return value instanceof Double
          ? nulls.fill((double) value)
          : nulls.fill(((Number) value).longValue());
    }
    return value instanceof Boolean ? nulls.fill((boolean) value) : nulls.fill((String) value);
  }

  private static Dataset<Row> fillSome(DataFrameNaFunctions nulls, Object value, String[] names) {
    if (value instanceof Number) {
      return value instanceof Double
          ? nulls.fill((double) value, names)
          : nulls.fill(((Number) value).longValue(), names);
    }
    return value instanceof Boolean
        ? nulls.fill((boolean) value, names)
        : nulls.fill((String) value, names);
  }

  /** Spark would read a dot in the name as a struct's field. */
  private static String literal(String column) {
    return column.contains(".") || column.contains("`") ? Names.quoted(column) : column;
  }
}
