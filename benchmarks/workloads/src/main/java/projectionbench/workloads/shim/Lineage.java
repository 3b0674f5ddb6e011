package projectionbench.workloads.shim;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Follows values through the aliases of an analysed plan. */
public final class Lineage {
  private Lineage() {}

  /**
   * Adds to {@code names} each alias that reads one of them, directly or not, or that holds a node
   * of one of the {@code kinds}. It follows names, because unions and self-joins change Spark's
   * ids.
   */
  public static void addDependents(Dataset<Row> frame, Set<String> names, Set<NodeKind> kinds) {
    List<Object> aliases = new ArrayList<>();
    PlanFacts.walk(
        Catalyst.analyzed(frame),
        operator ->
            PlanFacts.expressions(operator).stream()
                .filter(expression -> NodeKind.of(expression) == NodeKind.ALIAS)
                .forEach(aliases::add));
    boolean added = true;
    while (added) {
      added = aliases.removeIf(alias -> dependsOn(alias, names, kinds) && names.add(name(alias)));
    }
  }

  private static boolean dependsOn(Object alias, Set<String> names, Set<NodeKind> kinds) {
    Set<NodeKind> found = EnumSet.noneOf(NodeKind.class);
    PlanFacts.addKinds(alias, found);
    List<String> reads = new ArrayList<>();
    PlanFacts.walk(
        alias,
        node -> {
          if (NodeKind.of(node) == NodeKind.COLUMN) {
            reads.add(name(node));
          }
        });
    return !Collections.disjoint(found, kinds) || reads.stream().anyMatch(names::contains);
  }

  private static String name(Object node) {
    return (String) Reflect.call(node, "name");
  }
}
