package projectionbench.workloads.shim;

import static projectionbench.workloads.shim.ExpressionEvaluation.isInstance;
import static projectionbench.workloads.shim.ExpressionEvaluation.splitNames;
import static projectionbench.workloads.shim.Reflect.call;
import static projectionbench.workloads.shim.Reflect.elements;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** How the columns of one frame depend on those of the frame that it was built from. */
public final class ColumnDependencies {
  /** The dependencies of one value, as indices of input columns. */
  public static final class Usage {
    public final BitSet reads = new BitSet();

    /** The columns that are evaluated for every row for which the value is. */
    public final BitSet unconditionalReads = new BitSet();

    /** Whether the value's own expression may throw. */
    public boolean canFail;
  }

  private static final Set<String> PROJECTING_OPERATORS =
      splitNames("Project ResolvedHint SubqueryAlias View");
  private static final Set<String> SHUFFLING_OPERATORS = splitNames("Aggregate Sort Window");

  /** One for each column of the result. */
  public final List<Usage> outputs = new ArrayList<>();

  /** What the result's sort and grouping keys read. */
  public final Usage keys = new Usage();

  /** What the conditions read that may remove rows. */
  public final Usage conditions = new Usage();

  public boolean removesRows;

  /** Whether the optimizer may be unable to push a filter down to the input. */
  public boolean blocksFilters;

  private final Map<Object, Usage> usageById = new HashMap<>();
  private final int inputCount;
  private final boolean isAnsi;

  public ColumnDependencies(Dataset<Row> input, Dataset<Row> result) {
    String ansiSetting = input.sparkSession().conf().get("spark.sql.ansi.enabled", "false");
    isAnsi = Boolean.parseBoolean(ansiSetting.trim());
    List<Object> inputs = getOutput(Catalyst.analyzed(input));
    inputCount = inputs.size();
    for (int i = 0; i < inputCount; i++) {
      Usage usage = getUsage(inputs.get(i));
      usage.reads.set(i);
      usage.unconditionalReads.set(i);
    }
    Object plan = Catalyst.analyzed(result);
    addOperator(plan);
    getOutput(plan).forEach(attribute -> outputs.add(getUsage(attribute)));
  }

  private void addOperator(Object operator) {
    List<Object> children = Catalyst.children(operator);
    children.forEach(this::addOperator);
    boolean isFilter = isInstance(operator, splitNames("Filter"));
    boolean isShuffle = isInstance(operator, SHUFFLING_OPERATORS);
    if (children.isEmpty()) {
      return;
    } else if (isRowPreservingGenerator(operator)) {
      blocksFilters = true;
      for (Object attribute : elements(call(operator, "generatorOutput"))) {
        addExpression(call(operator, "generator"), getUsage(attribute), true, false);
      }
      return;
    } else if (!isFilter && !isShuffle && !isInstance(operator, PROJECTING_OPERATORS)) {
      addUnknownOperator(operator);
      return;
    }
    removesRows |= isFilter;
    blocksFilters |= isShuffle && !isInstance(operator, splitNames("Sort"));
    for (Object expression : PlanFacts.expressions(operator)) {
      blocksFilters |= !(Boolean) call(expression, "deterministic");
      if (NodeKind.of(expression) == NodeKind.ALIAS) {
        addExpression(expression, getUsage(expression), true, isShuffle);
      } else if (isFilter || isShuffle) {
        addExpression(expression, isFilter ? conditions : keys, true, isShuffle);
      }
    }
  }

  /** Whether it is a generator that gives at least one row for each row of its input. */
  private static boolean isRowPreservingGenerator(Object operator) {
    if (!isInstance(operator, splitNames("Generate"))) {
      return false;
    }
    Object generator = call(operator, "generator");
    if (!isInstance(generator, splitNames("ExplodeBase"))) {
      return false;
    }
    Object collection = Catalyst.children(generator).get(0);
    return (Boolean) call(operator, "outer")
        || (isInstance(collection, splitNames("CreateArray"))
            && !Catalyst.children(collection).isEmpty());
  }

  /** A join, a limit or a generator may remove rows, and its columns may read any input. */
  private void addUnknownOperator(Object operator) {
    removesRows = true;
    blocksFilters = true;
    PlanFacts.expressions(operator)
        .forEach(expression -> addExpression(expression, conditions, false, false));
    conditions.reads.set(0, inputCount);
    for (Object attribute : getOutput(operator)) {
      if (!usageById.containsKey(call(attribute, "exprId"))) {
        getUsage(attribute).canFail = conditions.canFail;
      }
    }
  }

  /** An operator that shuffles its input has evaluated every column of it beforehand. */
  private void addExpression(Object root, Usage usage, boolean isUnconditional, boolean isShuffle) {
    // An explicit stack, because a user's expression can be very deep.
    List<Object> pendingNodes = new ArrayList<>();
    BitSet pendingIsUnconditional = new BitSet();
    pendingNodes.add(root);
    pendingIsUnconditional.set(0, isUnconditional);
    while (!pendingNodes.isEmpty()) {
      boolean isEvaluated = pendingIsUnconditional.get(pendingNodes.size() - 1);
      Object node = pendingNodes.remove(pendingNodes.size() - 1);
      while (isInstance(node, splitNames("RuntimeReplaceable"))
          && Reflect.has(node, "replacement")) {
        node = call(node, "replacement");
      }
      addNode(node, usage, isEvaluated || isShuffle);
      List<Object> unconditional = ExpressionEvaluation.getUnconditionalOperands(node);
      for (Object operand : Catalyst.children(node)) {
        pendingIsUnconditional.set(
            pendingNodes.size(), isEvaluated && unconditional.contains(operand));
        pendingNodes.add(operand);
      }
    }
  }

  private void addNode(Object node, Usage usage, boolean isUnconditional) {
    if (NodeKind.of(node) == NodeKind.COLUMN) {
      Usage source = getUsage(node);
      usage.reads.or(source.reads);
      usage.canFail |= source.canFail;
      if (isUnconditional) {
        usage.unconditionalReads.or(source.unconditionalReads);
      }
      return;
    }
    usage.canFail = usage.canFail || ExpressionEvaluation.canFail(node, isAnsi);
    // Newer Sparks do not push a filter through a value, such as a UDF's, that they call expensive.
    blocksFilters =
        blocksFilters
            || NodeKind.of(node) == NodeKind.SUBQUERY
            || (Reflect.has(node, "expensive") && (Boolean) call(node, "expensive"));
  }

  private Usage getUsage(Object namedExpression) {
    return usageById.computeIfAbsent(call(namedExpression, "exprId"), absent -> new Usage());
  }

  private static List<Object> getOutput(Object plan) {
    return elements(call(plan, "output"));
  }
}
