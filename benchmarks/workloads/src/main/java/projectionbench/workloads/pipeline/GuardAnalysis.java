package projectionbench.workloads.pipeline;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import projectionbench.workloads.shim.ColumnDependencies;
import projectionbench.workloads.steps.Guard;

/**
 * Finds the steps that can throw, and that the chain may not evaluate for every row. Whether Spark
 * skips such a value depends on which other values share its projection, so a strategy that merges
 * projections could throw on rows that the chain accepts. No rows are read to decide this.
 */
final class GuardAnalysis {
  /** One value that a step computes, or an input column. */
  static final class Node {
    private int stepIndex = -1;
    private boolean canFail;
    private List<Node> reads = new ArrayList<>();
    private List<Node> unconditionalReads = new ArrayList<>();
    private boolean isUsed;
    private boolean isAlwaysEvaluated;
  }

  /** In the order of their steps, so each is after those that it reads. */
  private final List<Node> nodes = new ArrayList<>();

  private boolean blocksFilters;

  /** The index of the last step that removes rows. */
  private int lastFilterIndex = -1;

  /** The same, among the steps that Spark may not push down to the input. */
  private int lastBlockedFilterIndex = -1;

  /** Records what a step does to the rows. Call it in the order of the steps. */
  void addOperators(int stepIndex, ColumnDependencies step, List<Node> inputs) {
    blocksFilters |= step.blocksFilters;
    markResult(addValue(stepIndex, step.keys, inputs));
    if (step.removesRows) {
      lastFilterIndex = stepIndex;
      // Otherwise Spark evaluates the condition on the input, in the same form in every strategy.
      if (blocksFilters) {
        lastBlockedFilterIndex = stepIndex;
        markResult(addValue(stepIndex, step.conditions, inputs));
      }
    }
  }

  Node addValue(int stepIndex, ColumnDependencies.Usage usage, List<Node> inputs) {
    Node node = new Node();
    node.stepIndex = stepIndex;
    node.canFail = usage.canFail;
    node.reads = selectNodes(usage.reads, inputs);
    node.unconditionalReads = selectNodes(usage.unconditionalReads, inputs);
    nodes.add(node);
    return node;
  }

  /** Returns the guard of each step that has one, by the step's index. */
  Map<Integer, Guard> findGuards(List<Node> outputs) {
    outputs.forEach(GuardAnalysis::markResult);
    Map<Integer, Guard> guards = new HashMap<>();
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      node.reads.forEach(read -> read.isUsed |= node.isUsed);
      node.unconditionalReads.forEach(read -> read.isAlwaysEvaluated |= node.isAlwaysEvaluated);
      if (!node.canFail) {
        continue;
      }
      if (node.isUsed && (!node.isAlwaysEvaluated || node.stepIndex < lastBlockedFilterIndex)) {
        guards.put(node.stepIndex, Guard.PLAN_DEPENDENT);
      } else if (!node.isUsed || node.stepIndex < lastFilterIndex) {
        guards.putIfAbsent(node.stepIndex, Guard.OPTIMIZER);
      }
    }
    return guards;
  }

  private static void markResult(Node node) {
    node.isUsed = true;
    node.isAlwaysEvaluated = true;
  }

  private static List<Node> selectNodes(BitSet indices, List<Node> inputs) {
    return indices.stream().mapToObj(inputs::get).collect(Collectors.toList());
  }
}
