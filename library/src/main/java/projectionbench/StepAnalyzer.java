package projectionbench;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InputFileBlockLength;
import org.apache.spark.sql.catalyst.expressions.InputFileBlockStart;
import org.apache.spark.sql.catalyst.expressions.InputFileName;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Window;

/**
 * Analyses one step over an analysed plan, without having Spark traverse that plan again.
 *
 * <p>It makes Spark's own call on a stub: an empty relation with the columns that the step uses.
 * Then it moves the resulting operators from the stub onto the real plan. The result is the plan
 * that the call on the real plan gives, up to expression ids, so the optimizer and the cache treat
 * both alike. Projections are never merged, because that changes the rows for which the optimizer
 * evaluates a value, and the cached plans that a query matches.
 *
 * <p>An instance serves one session, keeps no state between steps, and is thread-safe.
 */
final class StepAnalyzer {
  private final Catalyst catalyst;
  private final SessionRules sessionRules;

  StepAnalyzer(Catalyst catalyst) {
    this.catalyst = catalyst;
    this.sessionRules = new SessionRules(catalyst.getSession());
  }

  /**
   * Returns the analysed plan of {@code step} applied to {@code child}. After any exception the
   * caller must make Spark's own call on {@code child}, which gives the result or the error.
   *
   * @throws UnsupportedStepException if the analysis may depend on more than the child's columns
   */
  LogicalPlan analyze(Step step, LogicalPlan child) {
    if (!child.analyzed()) {
      throw new UnsupportedStepException("the frame is not analysed yet");
    }
    StepReferences references = new StepReferences(step, catalyst);
    List<Attribute> columns = catalyst.output(child);
    if (references.mayUseHiddenColumn(columns, catalyst.getHiddenOutput(child))) {
      throw new UnsupportedStepException("a step may read a hidden column");
    }
    LogicalPlan plan =
        step.kind == Step.Kind.ALL_COLUMNS
            ? analyzeOverAllColumns(step, columns, child)
            : analyzeOverUsedColumns(step, references, columns, child);
    if (!references.boundAttributes.isEmpty()) {
      sessionRules.checkSelfJoin(Catalyst.newProject(references.boundAttributes, child));
    }
    sessionRules.checkExtensions(plan);
    Catalyst.markAnalyzed(plan);
    return plan;
  }

  private LogicalPlan analyzeOverUsedColumns(
      Step step, StepReferences references, List<Attribute> columns, LogicalPlan child) {
    LogicalPlan stub =
        Catalyst.newEmptyRelation(columns.stream().filter(references::mayUse).collect(toList()));
    LogicalPlan result = applyToStub(step, stub);
    if (result.fastEquals(stub)) {
      return child;
    }
    if (!(result instanceof Project) || !Catalyst.getChild(result).fastEquals(stub)) {
      // A window or a generator adds several operators, each of which lists all the columns.
      return analyzeOverAllColumns(step, columns, child);
    }
    requireIndependentOfChild(result);
    List<NamedExpression> stubEntries = Catalyst.getProjectList(result);
    List<NamedExpression> entries = new ArrayList<>(columns.size() + stubEntries.size());
    if (step.kind == Step.Kind.DROP) {
      entries.addAll(columns);
      entries.removeIf(
          column -> references.mayUse((Attribute) column) && !stubEntries.contains(column));
    } else {
      Iterator<NamedExpression> replacements = stubEntries.iterator();
      for (Attribute column : columns) {
        entries.add(references.mayUse(column) ? replacements.next() : column);
      }
      replacements.forEachRemaining(entries::add);
    }
    return Catalyst.newProject(entries, child);
  }

  private LogicalPlan analyzeOverAllColumns(Step step, List<Attribute> columns, LogicalPlan child) {
    LogicalPlan stub = Catalyst.newEmptyRelation(columns);
    return replaceStub(applyToStub(step, stub), stub, child);
  }

  private LogicalPlan applyToStub(Step step, LogicalPlan stub) {
    Catalyst.markAnalyzed(stub);
    LogicalPlan result = catalyst.plan(step.applyTo(catalyst.frame(stub)));
    if (!result.analyzed()) {
      throw new UnsupportedStepException("Spark defers the analysis of a step");
    }
    return result;
  }

  private static LogicalPlan replaceStub(LogicalPlan plan, LogicalPlan stub, LogicalPlan child) {
    if (plan.fastEquals(stub)) {
      return child;
    }
    if (!(plan instanceof Project || plan instanceof Window || plan instanceof Generate)) {
      throw new UnsupportedStepException("a step adds the operator " + plan.nodeName());
    }
    requireIndependentOfChild(plan);
    return Catalyst.withChild(plan, replaceStub(Catalyst.getChild(plan), stub, child));
  }

  /**
   * Spark deduplicates the relations of a subquery against those of the child, and rejects the
   * input file functions over a child with several sources.
   */
  private static void requireIndependentOfChild(LogicalPlan operator) {
    for (Expression expression : Catalyst.getExpressions(operator)) {
      Catalyst.forEachNode(
          expression,
          node -> {
            if (node instanceof PlanExpression
                || node instanceof InputFileName
                || node instanceof InputFileBlockStart
                || node instanceof InputFileBlockLength) {
              throw new UnsupportedStepException("a step contains " + node.nodeName());
            }
          });
    }
  }
}
