package projectionbench.workloads.shim;

import static projectionbench.workloads.shim.Reflect.call;
import static projectionbench.workloads.shim.Reflect.elements;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;
import scala.Option;

/** A node of the tree that Spark's parser makes of a SQL expression. */
public final class ParsedSql {
  public final NodeKind kind;
  private final Object node;

  private ParsedSql(Object node) {
    this.node = node;
    kind = NodeKind.of(node);
  }

  public static ParsedSql of(SparkSession spark, String expression) {
    return new ParsedSql(call(parser(spark), "parseExpression", expression));
  }

  /** Whether the statement only reads. It runs nothing, and throws if the text is not SQL. */
  public static boolean isQuery(SparkSession spark, String statement) {
    call(parser(spark), "parsePlan", statement);
    try {
      // Nothing but a query can stand in a FROM clause.
      String inner = statement.replaceFirst(";[;\\s]*(--.*\\s*)*$", "");
      call(parser(spark), "parsePlan", "SELECT * FROM (" + inner + "\n) q");
      return true;
    } catch (Exception e) {
      return false;
    }
  }

  private static Object parser(SparkSession spark) {
    return call(call(spark, "sessionState"), "sqlParser");
  }

  /** The children, including the subscript, which older Sparks do not count as one. */
  public List<ParsedSql> operands() {
    List<Object> operands =
        kind == NodeKind.SUBSCRIPT
            ? Arrays.asList(call(node, "child"), call(node, "extraction"))
            : Catalyst.children(node);
    return operands.stream().map(ParsedSql::new).collect(Collectors.toList());
  }

  /** The parts of {@code a.b.c}, or none if this is not a name. */
  public List<String> nameParts() {
    return kind == NodeKind.NAME
        ? elements(call(node, "nameParts")).stream()
            .map(String::valueOf)
            .collect(Collectors.toList())
        : Collections.emptyList();
  }

  /** The function that this calls, in lower case, or an empty string. */
  public String functionName() {
    if (kind != NodeKind.FUNCTION) {
      return "";
    }
    Object name =
        Reflect.has(node, "nameParts")
            ? call(call(node, "nameParts"), "last")
            : call(call(node, "name"), "funcName");
    return name.toString().toLowerCase(Locale.ROOT);
  }

  /** The index in the parsed text at which this starts, or the text's length if it is unknown. */
  public int start(String text) {
    Option<?> line = (Option<?>) call(call(node, "origin"), "line");
    Option<?> codePoint = (Option<?>) call(call(node, "origin"), "startPosition");
    if (line.isEmpty() || codePoint.isEmpty()) {
      return text.length();
    }
    int lineStart = 0;
    for (int i = 1; i < (Integer) line.get(); i++) {
      lineStart = text.indexOf('\n', lineStart) + 1;
    }
    int available = text.codePointCount(lineStart, text.length());
    return text.offsetByCodePoints(lineStart, Math.min((Integer) codePoint.get(), available));
  }
}
