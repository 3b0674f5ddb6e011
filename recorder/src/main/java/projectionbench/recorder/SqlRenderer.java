package projectionbench.recorder;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CreateMap;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FrameLessOffsetWindowFunction;
import org.apache.spark.sql.catalyst.expressions.GetArrayStructFields;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.InheritAnalysisRules;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.PrettyAttribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.WindowFrame;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Renders one resolved expression as SQL. It replaces the literals and names in a copy of the tree,
 * which Spark then prints. It renders a node itself where Spark would print a value that is not a
 * child, or SQL that it cannot parse.
 */
final class SqlRenderer {
  private final Map<ExprId, Expression> definitions;
  private final NameMasker names;
  private final LiteralSql literals;

  /** Each column in {@code definitions} is rendered as its definition. */
  SqlRenderer(Map<ExprId, Expression> definitions, NameMasker names, boolean masked) {
    this.definitions = definitions;
    this.names = names;
    literals = new LiteralSql(names, masked);
  }

  String render(Expression node) {
    return rewrite(node, false).sql();
  }

  private Expression rewrite(Expression node, boolean inFrame) {
    String sql = literals.maskConstant(node, inFrame);
    if (sql == null) {
      sql = renderSpecialForm(node);
    }
    if (sql != null) {
      return toSqlNode(sql, node);
    }
    List<Expression> arguments =
        rewriteArguments(node, inFrame || node instanceof SpecifiedWindowFrame);
    Expression copy =
        node instanceof InheritAnalysisRules
            ? toSqlNode(Plans.makeSqlString(node, toSql(arguments)), node)
            : Plans.withChildren(node, arguments);
    return lacksParentheses(node) ? toSqlNode("(" + copy.sql() + ")", node) : copy;
  }

  private List<Expression> rewriteArguments(Expression node, boolean inFrame) {
    List<Expression> rewritten = new ArrayList<>();
    for (Expression argument : Plans.arguments(node)) {
      String sql = literals.maskArgument(node, rewritten.size(), argument);
      rewritten.add(sql == null ? rewrite(argument, inFrame) : toSqlNode(sql, argument));
    }
    return rewritten;
  }

  private @Nullable String renderSpecialForm(Expression node) {
    if (node instanceof Literal) {
      return literals.format((Literal) node);
    } else if (node instanceof Attribute) {
      Expression definition = definitions.get(((Attribute) node).exprId());
      return definition == null
          ? names.toIdentifier(((Attribute) node).name())
          : render(definition);
    } else if (node instanceof Alias) {
      return renderOperand(node);
    } else if (node instanceof GetStructField) {
      GetStructField access = (GetStructField) node;
      String field = ((StructType) access.child().dataType()).fields()[access.ordinal()].name();
      return renderOperand(node) + "." + names.toIdentifier(field);
    } else if (node instanceof GetArrayStructFields) {
      String field = ((GetArrayStructFields) node).field().name();
      return renderOperand(node) + "." + names.toIdentifier(field);
    } else if (node instanceof CreateNamedStruct) {
      return renderStruct(Plans.children(node));
    } else if (node instanceof WindowExpression) {
      return renderWindow((WindowExpression) node);
    } else if (Plans.isCast(node)) {
      boolean isTry = node.prettyName().equals("try_cast") || Plans.kind(node).equals("TryCast");
      return (isTry ? "TRY_" : "")
          + TypeSql.formatCast(renderOperand(node), node.dataType(), names);
    }
    switch (Plans.kind(node)) {
      case "Extract":
        return "date_part(" + String.join(", ", toSql(rewriteArguments(node, false))) + ")";
      case "Like":
        // The escape character is a literal that is not a child. A placeholder needs none.
        return literals.isMasked()
            ? "(" + String.join(" LIKE ", toSql(rewriteArguments(node, false))) + ")"
            : null;
      case "LikeAny":
        return renderMultiLike(node, "LIKE ANY");
      case "LikeAll":
        return renderMultiLike(node, "LIKE ALL");
      case "NotLikeAny":
        return renderMultiLike(node, "NOT LIKE ANY");
      case "NotLikeAll":
        return renderMultiLike(node, "NOT LIKE ALL");
      case "RaiseError":
        return "raise_error(" + render(findErrorMessage(node)) + ")";
      case "Base64":
      case "Hex":
        // Spark prints these as to_char without its format, if that call created them.
        return Plans.kind(node).toLowerCase(Locale.ROOT) + "(" + renderOperand(node) + ")";
      case "ResolvedCollation":
        return SqlSyntax.quoteString(node.sql());
      default:
        return null;
    }
  }

  /** Spark 4 wraps the message in a map of parameters, which the SQL function does not accept. */
  private static Expression findErrorMessage(Expression node) {
    List<Expression> children = Plans.children(node);
    Expression last = children.get(children.size() - 1);
    return last instanceof CreateMap ? findErrorMessage(last) : last;
  }

  private String renderOperand(Expression unary) {
    return render(Plans.children(unary).get(0));
  }

  private String renderStruct(List<Expression> keysAndValues) {
    List<String> fields = new ArrayList<>();
    for (int index = 0; index < keysAndValues.size(); index += 2) {
      String key = names.maskName(String.valueOf(keysAndValues.get(index).eval(null)));
      fields.add(SqlSyntax.quoteString(key) + ", " + render(keysAndValues.get(index + 1)));
    }
    return "named_struct(" + String.join(", ", fields) + ")";
  }

  /** Spark prints a frame for lag and lead, but its analyzer rejects one. */
  private String renderWindow(WindowExpression window) {
    List<String> partitionKeys = new ArrayList<>();
    List<String> sortKeys = new ArrayList<>();
    for (Expression part : Plans.children((Expression) window.windowSpec())) {
      if (!(part instanceof WindowFrame)) {
        (part instanceof SortOrder ? sortKeys : partitionKeys).add(render(part));
      }
    }
    List<String> clauses = new ArrayList<>();
    if (!partitionKeys.isEmpty()) {
      clauses.add("PARTITION BY " + String.join(", ", partitionKeys));
    }
    if (!sortKeys.isEmpty()) {
      clauses.add("ORDER BY " + String.join(", ", sortKeys));
    }
    WindowFrame frame = window.windowSpec().frameSpecification();
    if (frame instanceof SpecifiedWindowFrame
        && !(window.windowFunction() instanceof FrameLessOffsetWindowFunction)) {
      clauses.add(render((SpecifiedWindowFrame) frame));
    }
    return render(window.windowFunction()) + " OVER (" + String.join(" ", clauses) + ")";
  }

  private String renderMultiLike(Expression node, String operator) {
    return Plans.getSeq(node, "patterns", UTF8String.class).stream()
        .map(pattern -> literals.format(new Literal(pattern, DataTypes.StringType)))
        .collect(joining(", ", "(" + renderOperand(node) + " " + operator + " (", "))"));
  }

  /** Spark prints these infix operators bare, so they would bind to a neighbouring operand. */
  private static boolean lacksParentheses(Expression node) {
    switch (Plans.kind(node)) {
      case "Like":
      case "TimeAdd":
      case "TimeAddInterval":
      case "TimestampAddInterval":
      case "TimestampAddYMInterval":
      case "DateAddInterval":
      case "DateAddYMInterval":
      case "DatetimeSub":
      case "SubtractTimes":
        return true;
      default:
        return false;
    }
  }

  /** A leaf that Spark prints as {@code sql}, in place of {@code original}. */
  private static Expression toSqlNode(String sql, Expression original) {
    return new PrettyAttribute(sql, original.dataType());
  }

  private static List<String> toSql(List<Expression> nodes) {
    return nodes.stream().map(Expression::sql).collect(toList());
  }
}
