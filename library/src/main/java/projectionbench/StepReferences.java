package projectionbench;

import static projectionbench.Reflection.invoke;
import static projectionbench.Reflection.list;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedExtractValue;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.UnresolvedNamedLambdaVariable;

/** A superset of the columns that a step uses, found from its arguments before analysis. */
final class StepReferences {
  private static final String ANALYSIS_PACKAGE = "org.apache.spark.sql.catalyst.analysis.";

  /** The references that are already resolved, such as {@code df.col("a")}. */
  final List<Attribute> boundAttributes = new ArrayList<>();

  // Ignoring case gives a superset under either value of spark.sql.caseSensitive.
  private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<List<String>> multipartNames = new HashSet<>();

  /**
   * Scans the arguments of {@code step}.
   *
   * @throws UnsupportedStepException if an expression may use columns that it does not name
   */
  StepReferences(Step step, Catalyst catalyst) {
    names.addAll(step.names);
    step.values.forEach(value -> Catalyst.forEachNode(catalyst.toExpression(value), this::add));
  }

  private void add(Expression node) {
    // The parser treats every name in a lambda as a variable, even a column's name.
    if (node instanceof UnresolvedAttribute || node instanceof UnresolvedNamedLambdaVariable) {
      List<String> nameParts = list(invoke(node, "nameParts"), String.class);
      multipartNames.add(nameParts);
      // In a.b, either part may be the column.
      names.addAll(nameParts);
    } else if (node instanceof AttributeReference) {
      boundAttributes.add((Attribute) node);
      names.add(((Attribute) node).name());
    } else if (node instanceof PlanExpression
        || (node.getClass().getName().startsWith(ANALYSIS_PACKAGE)
            && !(node instanceof UnresolvedFunction || node instanceof UnresolvedExtractValue))) {
      throw new UnsupportedStepException("a step contains " + node.getClass().getSimpleName());
    }
  }

  boolean mayUse(Attribute column) {
    return names.contains(column.name());
  }

  /**
   * Returns whether a reference may resolve to a column outside {@code columns}. Spark also
   * resolves hidden columns, such as {@code _metadata} and the keys of a {@code USING} join.
   */
  boolean mayUseHiddenColumn(List<Attribute> columns, List<Attribute> hiddenColumns) {
    for (Attribute bound : boundAttributes) {
      if (columns.stream().noneMatch(column -> column.exprId().equals(bound.exprId()))) {
        return true;
      }
    }
    for (List<String> nameParts : multipartNames) {
      boolean matchesHiddenColumn =
          hiddenColumns.stream()
              .anyMatch(hidden -> nameParts.stream().anyMatch(hidden.name()::equalsIgnoreCase));
      // A visible column takes precedence over a hidden one with the same name.
      if (matchesHiddenColumn && !isNameOfColumn(nameParts, columns)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isNameOfColumn(List<String> nameParts, List<Attribute> columns) {
    return nameParts.size() == 1
        && columns.stream().anyMatch(column -> column.name().equals(nameParts.get(0)));
  }
}
