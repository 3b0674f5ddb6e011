package projectionbench.workloads.jobs.pivot;

import java.util.Locale;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;

/** How a pivot reduces the measures that fall in one cell. */
enum Aggregate {
  SUM(functions::sum),
  AVG(functions::avg),
  COUNT(functions::count),
  MIN(functions::min),
  MAX(functions::max),
  /** The greatest of string measures. A string result takes Spark's own pivot off its fast path. */
  MAX_STRING(functions::max);

  @SuppressWarnings("ImmutableEnumChecker") // A method reference has no state.
  final UnaryOperator<Column> function;

  Aggregate(UnaryOperator<Column> function) {
    this.function = function;
  }

  /** The aggregate that users spell in kebab case, such as {@code max-string}. */
  static Aggregate named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
  }
}
