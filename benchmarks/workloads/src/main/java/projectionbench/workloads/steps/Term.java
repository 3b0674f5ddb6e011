package projectionbench.workloads.steps;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/** An expression, as a {@code Column} or as SQL. Each form is built when first asked for. */
public class Term {
  /** A call of one of {@code Column}'s methods that has no SQL form, such as {@code withField}. */
  public static final class Method extends Term {
    public final Term receiver;
    public final String method;
    public final List<Object> arguments;

    public Method(Term receiver, UnaryOperator<Column> action, String method, Object... arguments) {
      super(
          null,
          () -> action.apply(receiver.column()),
          () -> {
            throw new IllegalStateException(method + " has no SQL form");
          });
      this.receiver = receiver;
      this.method = method;
      this.arguments = Arrays.asList(arguments);
    }
  }

  /** The column's name, if the term is nothing but a reference to one. */
  final @Nullable String name;

  private final Supplier<Column> columnSource;
  private final Supplier<String> sqlSource;
  private @Nullable Column column;
  private @Nullable String sql;

  private Term(@Nullable String name, Supplier<Column> column, Supplier<String> sql) {
    this.name = name;
    this.columnSource = column;
    this.sqlSource = sql;
  }

  public static Term of(Supplier<Column> column, Supplier<String> sql) {
    return new Term(null, column, sql);
  }

  public static Term parsed(String sql) {
    return of(() -> functions.expr(sql), () -> sql);
  }

  public static Term named(String name) {
    return new Term(name, () -> Names.column(name), () -> Names.quoted(name));
  }

  public boolean isNamed(String candidate) {
    return candidate.equals(name);
  }

  public Column column() {
    if (column == null) {
      column = columnSource.get();
    }
    return column;
  }

  public String sql() {
    if (sql == null) {
      sql = sqlSource.get();
    }
    return sql;
  }

  /** SQL that keeps its meaning inside a larger expression. */
  public String operand() {
    return name == null ? "(" + sql() + ")" : sql();
  }
}
