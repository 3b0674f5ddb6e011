package projectionbench.recorder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Finds which of the names that one analysis introduced come from literals or from data. */
final class NameOrigins {
  /** These calls, Spark's and the library's, name their result's columns after its values. */
  private static final List<String> VALUE_NAMING_OPERATIONS =
      Arrays.asList("pivot", "transpose", "crosstab");

  /** These expressions take their result's field names from a schema literal. */
  private static final List<String> SCHEMA_PARSERS =
      Arrays.asList("JsonToStructs", "CsvToStructs", "XmlToStructs", "VariantGet");

  private final List<Attribute> sourceColumns = new ArrayList<>();
  private final List<Expression> aggregates = new ArrayList<>();
  private final List<Expression> otherExpressions = new ArrayList<>();

  /** Keeps only the operators' expressions, so that no plan stays reachable. */
  NameOrigins(List<LogicalPlan> newOperators) {
    for (LogicalPlan operator : newOperators) {
      if (Plans.children(operator).isEmpty()) {
        sourceColumns.addAll(Plans.output(operator));
      } else {
        for (Expression expression : Plans.expressions(operator)) {
          if (!(expression instanceof Attribute)) {
            (operator instanceof Aggregate ? aggregates : otherExpressions).add(expression);
          }
        }
      }
    }
  }

  /** Takes the name of the job's call that caused the analysis. */
  void register(NameMasker names, String operation) {
    boolean namesValues = VALUE_NAMING_OPERATIONS.contains(operation);
    for (Expression expression : aggregates) {
      registerExpression(expression, names, namesValues, true);
    }
    for (Expression expression : otherExpressions) {
      registerExpression(expression, names, namesValues, false);
    }
    Consumer<String> sourceNames = namesValues ? names::addValueName : names::addSourceName;
    for (Attribute column : sourceColumns) {
      sourceNames.accept(column.name());
      forEachFieldName(column.dataType(), sourceNames);
    }
  }

  private static void registerExpression(
      Expression root, NameMasker names, boolean namesValues, boolean inAggregate) {
    Set<Expression> visited = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Expression> nodes =
        Plans.nodes(
            root,
            node -> visited.add(node) ? Plans.children(node) : Collections.emptyList(),
            Integer.MAX_VALUE);
    boolean isPivotColumn = namesValues;
    for (Expression node : nodes) {
      isPivotColumn |= inAggregate ? isSlowPivotTest(node) : isFastPivotLookup(node);
    }
    for (Expression node : nodes) {
      if (node instanceof Alias && (isPivotColumn || isNamedAfterLiteral((Alias) node, nodes))) {
        names.addValueName(((Alias) node).name());
      } else if (SCHEMA_PARSERS.contains(Plans.kind(node))) {
        forEachFieldName(node.dataType(), names::addValueName);
      } else if (node instanceof CreateNamedStruct && !node.prettyName().equals("struct")) {
        registerStructKeys(Plans.children(node), names);
      }
    }
  }

  /** Spark's slow plan for a pivot aggregates {@code if(key <=> value, ...)} for each column. */
  static boolean isSlowPivotTest(Expression node) {
    return node instanceof If && ((If) node).predicate() instanceof EqualNullSafe;
  }

  /** Spark's fast plan for a pivot reads each column from an array named {@code __pivot_...}. */
  private static boolean isFastPivotLookup(Expression node) {
    Expression array = node instanceof GetArrayItem ? ((GetArrayItem) node).child() : null;
    return array instanceof Attribute && ((Attribute) array).name().startsWith("__pivot_");
  }

  /** Whether Spark generated the alias's name from an expression with a private literal. */
  private static boolean isNamedAfterLiteral(Alias alias, List<Expression> nodes) {
    boolean isExpressionText = NameMasker.hasExpressionSyntax(alias.name());
    for (Expression node : nodes) {
      if (node instanceof Literal
          && LiteralMasker.isPrivate((Literal) node)
          && (isExpressionText || alias.name().equals(String.valueOf(((Literal) node).value())))) {
        return true;
      }
    }
    return false;
  }

  /** A key that repeats the name of its value's column adds no text. */
  private static void registerStructKeys(List<Expression> keysAndValues, NameMasker names) {
    for (int index = 0; index + 1 < keysAndValues.size(); index += 2) {
      String key = String.valueOf(keysAndValues.get(index).eval(null));
      Expression value = keysAndValues.get(index + 1);
      if (!(value instanceof NamedExpression && ((NamedExpression) value).name().equals(key))) {
        names.addValueName(key);
      }
    }
  }

  private static void forEachFieldName(DataType type, Consumer<String> action) {
    if (type instanceof StructType) {
      for (StructField field : ((StructType) type).fields()) {
        action.accept(field.name());
        forEachFieldName(field.dataType(), action);
      }
    } else if (type instanceof ArrayType) {
      forEachFieldName(((ArrayType) type).elementType(), action);
    } else if (type instanceof MapType) {
      forEachFieldName(((MapType) type).keyType(), action);
      forEachFieldName(((MapType) type).valueType(), action);
    }
  }
}
