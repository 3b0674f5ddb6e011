package projectionbench.workloads.steps;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Spark's rules for column names: when two are the same, and how one is quoted. */
public final class Names {
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z_]\\w*");

  private final Comparator<String> order;

  private Names(Comparator<String> order) {
    this.order = order;
  }

  public static Names of(Dataset<Row> frame) {
    return of(frame.sparkSession());
  }

  public static Names of(SparkSession spark) {
    String sensitive = spark.conf().get("spark.sql.caseSensitive");
    return new Names(
        Boolean.parseBoolean(sensitive.trim())
            ? Comparator.naturalOrder()
            : String.CASE_INSENSITIVE_ORDER);
  }

  public boolean same(String one, String other) {
    return order.compare(one, other) == 0;
  }

  public <T> Map<String, T> newMap() {
    return new TreeMap<>(order);
  }

  public Set<String> setOf(Collection<String> names) {
    Set<String> set = new TreeSet<>(order);
    set.addAll(names);
    return set;
  }

  public boolean areDistinct(List<String> names) {
    return setOf(names).size() == names.size();
  }

  public static boolean isPlain(String name) {
    return PLAIN.matcher(name).matches();
  }

  public static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /** The column of exactly that name. {@code col} alone would read a dot as a struct's field. */
  public static Column column(String name) {
    if (containsVariable(name)) {
      return col(quoted(name));
    }
    return isPlain(name) ? col(name) : expr(quoted(name));
  }

  /** Spark's parser replaces a variable such as <code>${env:NAME}</code>, even in backticks. */
  static boolean containsVariable(String name) {
    return name.contains("${");
  }
}
