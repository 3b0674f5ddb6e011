package projectionbench.recorder;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.UpdateFields;
import org.apache.spark.sql.catalyst.expressions.WithField;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/**
 * What one step changed in its frame's columns, which it describes as a pipeline file would. It
 * holds expressions and no plan, and so can wait for the writer's thread.
 */
final class Step {
  private final long id;
  private final boolean isFirst;
  private final List<Attribute> before;
  private final List<NamedExpression> after;
  private final List<Alias> aliases = new ArrayList<>();

  /** Takes the frame's own operators, from its root down, and the plan below them. */
  Step(Frame frame, List<LogicalPlan> operators, LogicalPlan input) {
    id = frame.id;
    isFirst = frame.steps == 1;
    before = Plans.output(input);
    after = Plans.projectList(operators.get(0));
    for (LogicalPlan operator : operators) {
      for (Expression each : Plans.expressions(operator)) {
        if (each instanceof Alias) {
          aliases.add((Alias) each);
        }
      }
    }
  }

  static boolean buildsStruct(Object column) {
    Expression value = column instanceof Alias ? ((Alias) column).child() : null;
    return value instanceof UpdateFields || value instanceof CreateNamedStruct;
  }

  boolean overwritesStruct() {
    List<Integer> changed = findChangedIndices();
    if (changed.size() != 1 || after.size() != before.size()) {
      return false;
    }
    NamedExpression column = after.get(changed.get(0));
    return before.get(changed.get(0)).name().equals(column.name()) && buildsStruct(column);
  }

  /** An event without names or SQL. */
  Event summarize() {
    Event event = new Event("step").with("id", id);
    return overwritesStruct() ? event.with("overwritesStruct", true) : event;
  }

  Event describe(NameMasker names, boolean masked) {
    Map<ExprId, Expression> definitions = new HashMap<>();
    aliases.forEach(alias -> definitions.put(alias.exprId(), alias.child()));
    ExpressionSql sql = new ExpressionSql(definitions, names, masked);
    Event event = summarize();
    if (isFirst) {
      describeSchema(names, event);
    }
    describeChange(definitions, names, sql, event);
    return sql.describe(event);
  }

  /** A chain without a schema gets no pipeline file. */
  private void describeSchema(NameMasker names, Event event) {
    String schema =
        before.stream()
            .map(it -> names.toIdentifier(it.name()) + " " + TypeSql.format(it.dataType(), names))
            .collect(joining(", "));
    if (SqlSyntax.isValidSchema(schema)) {
      event.with("schema", schema);
    }
  }

  private void describeChange(
      Map<ExprId, Expression> definitions, NameMasker names, ExpressionSql sql, Event event) {
    List<String> dropped = findDroppedNames();
    if (!dropped.isEmpty()) {
      event.with("drop", dropped.stream().map(names::maskName).collect(toList()));
      return;
    }
    List<Integer> changed = findChangedIndices();
    if (changed.size() == 1 && after.size() >= before.size()) {
      NamedExpression column = after.get(changed.get(0));
      Expression value = definitions.getOrDefault(column.exprId(), (Expression) column);
      Attribute old = after.size() == before.size() ? before.get(changed.get(0)) : null;
      if (old == null || old.name().equals(column.name())) {
        String name = names.maskName(column.name());
        event.with("column", name).with("writes", Collections.singletonList(name));
        describeValue(value, old, names, sql, event);
        return;
      } else if (isColumn(value, old)) {
        event.with("rename", names.maskName(old.name())).with("to", names.maskName(column.name()));
        return;
      }
    }
    boolean keepsAll = !changed.isEmpty() && changed.get(0) == before.size();
    List<String> items = new ArrayList<>(Collections.nCopies(keepsAll ? 1 : 0, "*"));
    List<String> writes = new ArrayList<>();
    for (NamedExpression column : after.subList(keepsAll ? before.size() : 0, after.size())) {
      Expression value = definitions.getOrDefault(column.exprId(), (Expression) column);
      String identifier = names.toIdentifier(column.name());
      if (value instanceof Attribute && ((Attribute) value).name().equals(column.name())) {
        items.add(identifier);
      } else {
        items.add(sql.format(value, null) + " AS " + identifier);
        writes.add(names.maskName(column.name()));
      }
    }
    event.with("select", items).with("writes", writes);
  }

  private static void describeValue(
      Expression value, @Nullable Attribute old, NameMasker names, ExpressionSql sql, Event event) {
    List<Expression> parts = Plans.children(value);
    if (value instanceof UpdateFields
        && old != null
        && parts.size() == 2
        && isColumn(parts.get(0), old)
        && parts.get(1) instanceof WithField) {
      WithField field = (WithField) parts.get(1);
      sql.addRead(old);
      event.with("field", names.maskName(field.name()));
      event.with("expr", sql.format(field.valExpr(), null));
    } else {
      event.with("expr", sql.format(value, old));
    }
  }

  private List<Integer> findChangedIndices() {
    List<Integer> changed = new ArrayList<>();
    for (int index = 0; index < after.size(); index++) {
      if (index >= before.size() || !isSame(before.get(index), after.get(index))) {
        changed.add(index);
      }
    }
    return changed;
  }

  /** The names that are gone, if nothing else changed. */
  private List<String> findDroppedNames() {
    List<String> dropped = new ArrayList<>();
    int keptCount = 0;
    for (Attribute column : before) {
      if (keptCount < after.size() && isSame(column, after.get(keptCount))) {
        keptCount++;
      } else {
        dropped.add(column.name());
      }
    }
    return keptCount == after.size() && dropped.size() <= keptCount
        ? dropped
        : Collections.emptyList();
  }

  private static boolean isSame(Attribute old, NamedExpression column) {
    return old.exprId().equals(column.exprId()) && old.name().equals(column.name());
  }

  private static boolean isColumn(Expression value, Attribute column) {
    return value instanceof Attribute && ((Attribute) value).exprId().equals(column.exprId());
  }
}
