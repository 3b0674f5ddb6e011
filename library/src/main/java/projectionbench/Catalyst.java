package projectionbench;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static projectionbench.Reflection.call;
import static projectionbench.Reflection.companion;
import static projectionbench.Reflection.invoke;
import static projectionbench.Reflection.list;
import static projectionbench.Reflection.scalaSeq;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedExtractValue;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryExpression;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Project$;

/** Access to the plans and expressions of one session, whose signatures differ between releases. */
final class Catalyst {
  private final SparkSession session;
  private final Object datasetCompanion;
  private final boolean hasHiddenOutput;

  /** A column of Spark 3 holds an expression. One of Spark 4 holds a node, to be converted. */
  private final Function<Column, Object> toExpression;

  private final Function<Object, Column> toColumn;

  Catalyst(Dataset<?> frame) throws ReflectiveOperationException {
    session = frame.sparkSession();
    datasetCompanion = companion(frame.getClass());
    hasHiddenOutput = !session.version().startsWith("3.0.");
    if (session.version().startsWith("3.")) {
      Constructor<Column> constructor = Column.class.getConstructor(Expression.class);
      toExpression = column -> invoke(column, "expr");
      toColumn = expression -> call(() -> constructor.newInstance(expression));
    } else {
      Method wrap =
          Class.forName("org.apache.spark.sql.classic.ExpressionUtils")
              .getMethod("column", Expression.class);
      toExpression = column -> invoke(session, "expression", column);
      toColumn = expression -> (Column) call(() -> wrap.invoke(null, expression));
    }
  }

  SparkSession getSession() {
    return session;
  }

  Expression toExpression(Column column) {
    return (Expression) toExpression.apply(column);
  }

  Column column(Expression expression) {
    return toColumn.apply(expression);
  }

  LogicalPlan plan(Dataset<?> frame) {
    return (LogicalPlan) invoke(frame, "logicalPlan");
  }

  /** Analyses {@code plan} and runs the session's checks, unless it is marked as analysed. */
  @SuppressWarnings("unchecked") // ofRows returns a frame of rows.
  Dataset<Row> frame(LogicalPlan plan) {
    return (Dataset<Row>) invoke(datasetCompanion, "ofRows", session, plan);
  }

  List<Attribute> output(LogicalPlan plan) {
    return list(invoke(plan, "output"), Attribute.class);
  }

  /** Returns the columns that Spark resolves over {@code plan} but omits from its output. */
  List<Attribute> getHiddenOutput(LogicalPlan plan) {
    return hasHiddenOutput ? list(invoke(plan, "metadataOutput"), Attribute.class) : emptyList();
  }

  static List<Expression> getExpressions(LogicalPlan operator) {
    return list(invoke(operator, "expressions"), Expression.class);
  }

  static List<NamedExpression> getProjectList(LogicalPlan project) {
    return list(invoke(project, "projectList"), NamedExpression.class);
  }

  static LogicalPlan getChild(LogicalPlan unaryOperator) {
    return (LogicalPlan) invoke(unaryOperator, "child");
  }

  static LogicalPlan withChild(LogicalPlan unaryOperator, LogicalPlan child) {
    return (LogicalPlan) invoke(unaryOperator, "withNewChildren", scalaSeq(singletonList(child)));
  }

  static LogicalPlan newEmptyRelation(Collection<Attribute> columns) {
    return (LogicalPlan) invoke(LocalRelation$.MODULE$, "apply", scalaSeq(columns));
  }

  static Project newProject(Collection<? extends NamedExpression> entries, LogicalPlan child) {
    return (Project) invoke(Project$.MODULE$, "apply", scalaSeq(entries), child);
  }

  /** Makes the analyzer skip {@code plan}, which must be resolved and checked already. */
  static void markAnalyzed(LogicalPlan plan) {
    // resolved() is cached, so calling it for each step avoids a deep recursion later.
    if (!plan.resolved()) {
      throw new IllegalStateException("The operator " + plan.nodeName() + " is not resolved.");
    }
    invoke(plan, "setAnalyzed");
  }

  static void forEachNode(Expression root, Consumer<Expression> visitor) {
    Deque<Expression> pending = new ArrayDeque<>();
    pending.push(root);
    while (!pending.isEmpty()) {
      Expression node = pending.pop();
      visitor.accept(node);
      pending.addAll(list(invoke(node, "children"), Expression.class));
      if (node instanceof UnresolvedExtractValue && !(node instanceof BinaryExpression)) {
        // In the early releases of Spark 3, the key is not among the children.
        pending.push(((UnresolvedExtractValue) node).extraction());
      }
    }
  }
}
