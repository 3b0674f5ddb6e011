package projectionbench.recorder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.HigherOrderFunction;
import org.apache.spark.sql.catalyst.expressions.NonSQLExpression;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;

/** Writes the expressions of one step as SQL, and notes what they read and what SQL cannot say. */
final class ExpressionSql {
  private static final int MAX_NODE_COUNT = 2000;

  /** Their SQL lacks an argument, has a value that is not a child, or names a class of the job. */
  private static final List<String> UNSUPPORTED_KINDS =
      Arrays.asList(
          "JsonToStructs",
          "CsvToStructs",
          "XmlToStructs",
          "UpdateFields",
          "CallMethodViaReflection",
          "TryReflect",
          "InSet",
          "VariableReference");

  private final Map<ExprId, Expression> definitions;
  private final NameMasker names;
  private final boolean masked;
  private final Set<String> reads = new LinkedHashSet<>();
  private final Set<String> replaced = new LinkedHashSet<>();
  private boolean window;

  /** The definitions are the step's aliases, among them the ones that Spark makes for a window. */
  ExpressionSql(Map<ExprId, Expression> definitions, NameMasker names, boolean masked) {
    this.definitions = definitions;
    this.names = names;
    this.masked = masked;
  }

  void addRead(Attribute column) {
    reads.add(names.maskName(column.name()));
  }

  Event describe(Event step) {
    return step.with("reads", reads).with("window", window).with("replaced", replaced);
  }

  /** The SQL, or a stand-in of the same type that reads the same columns. */
  String format(Expression value, @Nullable Attribute overwritten) {
    List<Expression> nodes = Plans.nodes(value, this::getOperands, MAX_NODE_COUNT);
    Set<String> inputs = new LinkedHashSet<>();
    String unsupported = nodes.size() == MAX_NODE_COUNT ? "a very large expression" : null;
    for (Expression node : nodes) {
      window |= node instanceof WindowExpression;
      unsupported = unsupported == null ? findUnsupportedConstruct(node) : unsupported;
      if (node instanceof Attribute && !definitions.containsKey(((Attribute) node).exprId())) {
        inputs.add(names.maskName(((Attribute) node).name()));
      }
    }
    reads.addAll(inputs);
    String sql = unsupported == null ? tryRender(value) : null;
    if (sql != null) {
      return sql;
    }
    replaced.add(unsupported == null ? "an expression with no valid SQL" : unsupported);
    return formatStandIn(value.dataType(), inputs, overwritten);
  }

  /** Null if Spark cannot print the expression, or does not accept what it printed. */
  private @Nullable String tryRender(Expression value) {
    try {
      String sql = new SqlRenderer(definitions, names, masked).render(value);
      return SqlSyntax.isValidExpression(sql) ? sql : null;
    } catch (RuntimeException | StackOverflowError e) {
      return null;
    }
  }

  private List<Expression> getOperands(Expression node) {
    Expression defined =
        node instanceof Attribute ? definitions.get(((Attribute) node).exprId()) : null;
    return defined == null ? Plans.arguments(node) : Collections.singletonList(defined);
  }

  private @Nullable String findUnsupportedConstruct(Expression node) {
    if (node instanceof UserDefinedExpression) {
      return "a UDF";
    } else if (node instanceof HigherOrderFunction) {
      return "a lambda in " + node.prettyName();
    } else if (node instanceof PlanExpression) {
      return "a subquery";
    } else if (masked && Plans.kind(node).endsWith("AesDecrypt")) {
      return node.prettyName() + " without its key";
    }
    // With a date and a time, this wraps make_timestamp_ntz and prints it as its only argument.
    boolean isWrapper =
        Plans.kind(node).startsWith("Try")
            && node.prettyName().equals("try_make_timestamp_ntz")
            && Plans.arguments(node).size() == 1;
    boolean isSupported =
        node.getClass().getName().startsWith("org.apache.spark.sql.catalyst.")
            && !isWrapper
            && !(node instanceof NonSQLExpression)
            && !UNSUPPORTED_KINDS.contains(Plans.kind(node));
    return isSupported ? null : node.prettyName();
  }

  private String formatStandIn(DataType type, Set<String> inputs, @Nullable Attribute overwritten) {
    boolean fromNumber = type instanceof NumericType || type instanceof StringType;
    String value =
        overwritten != null && overwritten.dataType().equals(type)
            ? names.toIdentifier(overwritten.name())
            : TypeSql.formatCast(fromNumber ? "1" : "NULL", type, names);
    List<String> tests = new ArrayList<>();
    inputs.forEach(name -> tests.add("isnull(" + SqlSyntax.quoteIdentifier(name) + ")"));
    String sql =
        tests.isEmpty() ? value : "if(" + String.join(" OR ", tests) + ", NULL, " + value + ")";
    // A type that has no DDL leaves only an untyped null.
    return SqlSyntax.isValidExpression(sql) ? sql : "NULL";
  }
}
