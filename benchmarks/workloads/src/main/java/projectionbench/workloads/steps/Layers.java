package projectionbench.workloads.steps;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Arranges a chain in as few selects as it can without repeating an expression. Each value is
 * computed in the first select after those it reads, and carried until its last use.
 */
public final class Layers {
  private final Dataflow flow;

  /** The select that computes each value, from 1. Inputs are at 0. */
  private final Map<Value, Integer> levels = new HashMap<>();

  private final Map<Value, Integer> lastUses = new HashMap<>();
  private final List<List<Value>> computedAt = new ArrayList<>();

  /** For each select, the names under which the next one must find certain values. */
  private final Map<Integer, Map<String, Value>> claims = new HashMap<>();

  private Layers(Dataflow flow) {
    this.flow = flow;
    flow.computed.forEach(this::place);
    flow.outputs.forEach(output -> lastUses.put(output.content, Integer.MAX_VALUE));
  }

  public static List<Projection> of(Stretch whole) {
    List<Step> steps = whole.steps;
    List<String> columns = whole.columns;
    List<Projection> selects = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= steps.size(); end++) {
      if (end == steps.size() || standsAlone(steps.get(end - 1)) || standsAlone(steps.get(end))) {
        Stretch part =
            new Stretch(whole.names, columns, steps.subList(start, end), whole.stepsBefore + start);
        selects.addAll(new Layers(new Dataflow(part)).build());
        columns = selects.get(selects.size() - 1).names();
        start = end;
      }
    }
    return selects;
  }

  /** Whether the step changes the rows or reads the whole frame, so that no other may cross it. */
  private static boolean standsAlone(Step step) {
    return step.is(Trait.GENERATOR) || step.is(Trait.OPAQUE);
  }

  private void place(Value value) {
    int after = value.reads.stream().mapToInt(this::level).max().orElse(0);
    if (value.is(Trait.NEEDS_NAMES)) {
      while (!claimNames(value, after)) {
        after++;
      }
    }
    int level = after + 1;
    levels.put(value, level);
    value.reads.forEach(read -> lastUses.merge(read, level, Math::max));
    while (computedAt.size() < level) {
      computedAt.add(new ArrayList<>());
    }
    computedAt.get(after).add(value);
  }

  /** Reserves the names that the reader uses in that select, or returns false if one is taken. */
  private boolean claimNames(Value reader, int level) {
    Map<String, Value> claimed = claimsAt(level);
    Map<String, Value> wanted = flow.names.newMap();
    for (int i = 0; i < reader.reads.size(); i++) {
      Value read = reader.reads.get(i);
      String name = reader.formula().reads.get(i);
      boolean free =
          level == 0 ? flow.names.same(read.name, name) : claimed.getOrDefault(name, read) == read;
      // A second name in the select that computes a value would compute it twice.
      boolean repeats =
          level > 0
              && level == level(read)
              && !claimed.containsKey(name)
              && claimed.containsValue(read);
      if (!free || repeats) {
        return false;
      }
      wanted.put(name, read);
    }
    claimed.putAll(wanted);
    return true;
  }

  private List<Projection> build() {
    List<Projection> selects = new ArrayList<>();
    List<String> from = flow.inputNames;
    Map<Value, String> held = new LinkedHashMap<>();
    flow.inputs.forEach(input -> held.put(input, input.name));
    for (int level = 1; level < computedAt.size(); level++) {
      Projection select = new Projection(from, false);
      Map<Value, String> next = fill(select, level, held);
      Set<String> kept = flow.names.setOf(select.names());
      from.stream().filter(name -> !kept.contains(name)).forEach(select.dropped::add);
      kept.stream().filter(name -> !flow.named.contains(name)).forEach(select.reserved::add);
      held.clear();
      held.putAll(next);
      selects.add(select);
      from = select.names();
    }
    selects.add(flow.finish(from, value -> term(value, held)));
    return selects;
  }

  /** Adds every value that later selects need, and returns the names they are to use. */
  private Map<Value, String> fill(Projection select, int level, Map<Value, String> held) {
    Map<Value, List<String>> claimed = new HashMap<>();
    claimsAt(level)
        .forEach((name, value) -> claimed.computeIfAbsent(value, v -> new ArrayList<>()).add(name));
    Set<String> taken = flow.names.setOf(claimsAt(level).keySet());
    List<Value> values = new ArrayList<>(held.keySet());
    values.addAll(computedAt.get(level - 1));
    values.removeIf(value -> lastUses.getOrDefault(value, 0) <= level);

    Map<Value, String> next = new LinkedHashMap<>();
    for (Value value : values) {
      List<String> aliases = claimed.get(value);
      if (aliases == null) {
        aliases =
            Collections.singletonList(freeName(held.getOrDefault(value, value.name), value, taken));
      }
      Term term = term(value, held);
      aliases.forEach(alias -> select.add(alias, term, alias, !term.isNamed(alias)));
      next.put(value, aliases.get(0));
    }
    return next;
  }

  private static String freeName(String preferred, Value value, Set<String> taken) {
    String name = preferred;
    for (int suffix = value.position; !taken.add(name); suffix++) {
      name = value.name + "_" + suffix;
    }
    return name;
  }

  private Term term(Value value, Map<Value, String> held) {
    String name = held.get(value);
    if (name != null) {
      return Term.named(name);
    }
    return value.is(Trait.NEEDS_NAMES)
        ? value.formula().byName()
        : value.over(flow.names, read -> term(read, held));
  }

  private int level(Value value) {
    return levels.getOrDefault(value, 0);
  }

  private Map<String, Value> claimsAt(int level) {
    return claims.computeIfAbsent(level, absent -> flow.names.newMap());
  }
}
