package projectionbench.recorder;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Counts how often a plan repeats its expressions. */
final class Copies {
  private static final int MOST_NODES = 200_000;
  private static final Map<String, String> EXPENSIVE = new HashMap<>();

  static {
    EXPENSIVE.put("JsonToStructs", "from_json");
    EXPENSIVE.put("CsvToStructs", "from_csv");
    EXPENSIVE.put("RegExpExtract", "regexp_extract");
    EXPENSIVE.put("RegExpReplace", "regexp_replace");
    EXPENSIVE.put("ScalaUDF", "a UDF");
    EXPENSIVE.put("PythonUDF", "a Python UDF");
  }

  private Copies() {}

  /**
   * Adds the size of the optimized expressions, and the expensive function that was copied most.
   */
  static void describe(LogicalPlan analyzed, LogicalPlan optimized, Event action) {
    List<Expression> calls = calls(optimized);
    action.with("expressions", calls.size()).with("distinctExpressions", distinct(calls));

    Map<String, Integer> written = expensive(calls(analyzed));
    double most = 1;
    for (Map.Entry<String, Integer> planned : expensive(calls).entrySet()) {
      int before = written.getOrDefault(planned.getKey(), planned.getValue());
      if (planned.getValue() > most * before) {
        most = (double) planned.getValue() / before;
        action.with("copied", planned.getKey());
        action.with("written", before).with("planned", planned.getValue());
      }
    }
  }

  /** The expressions that have arguments, each before its arguments. */
  private static List<Expression> calls(LogicalPlan plan) {
    List<Expression> calls = new ArrayList<>();
    int room = MOST_NODES;
    for (LogicalPlan operator : Plans.nodes(plan, Plans::children, MOST_NODES)) {
      for (Expression root : room > 0 ? Plans.expressions(operator) : new ArrayList<Expression>()) {
        for (Expression node : Plans.nodes(root, Plans::children, room)) {
          room--;
          if (!Plans.children(node).isEmpty()) {
            calls.add(node);
          }
        }
      }
    }
    return calls;
  }

  /**
   * Spark's own hash of an expression visits all below it, so this one is built from the leaves up.
   */
  private static int distinct(List<Expression> calls) {
    IdentityHashMap<Expression, Long> hashes = new IdentityHashMap<>();
    for (int i = calls.size() - 1; i >= 0; i--) {
      long hash = calls.get(i).getClass().hashCode();
      for (Expression child : Plans.children(calls.get(i))) {
        Long known = hashes.get(child);
        hash = 1_000_003 * hash + (known == null ? child.hashCode() : known);
        hash ^= hash >>> 29;
      }
      hashes.put(calls.get(i), hash);
    }
    return new HashSet<>(hashes.values()).size();
  }

  private static Map<String, Integer> expensive(List<Expression> calls) {
    Map<String, Integer> counts = new TreeMap<>();
    for (Expression call : calls) {
      String name = EXPENSIVE.get(Plans.kind(call));
      if (name != null) {
        counts.merge(name, 1, Integer::sum);
      }
    }
    return counts;
  }
}
