package projectionbench.workloads.steps;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Sessions;

/** Turns a stretch of steps into one select, or says why that would change its meaning. */
public final class SingleSelect {
  private SingleSelect() {}

  /** A step that reads an earlier one repeats its expression. */
  public static Projection inlined(Stretch stretch) {
    Dataflow flow = flow(stretch);
    Map<Value, Term> terms = new HashMap<>();
    Function<Value, Term> termOf = value -> terms.getOrDefault(value, Term.named(value.name));
    Set<Value> windowed = new HashSet<>();
    for (Value value : flow.computed) {
      for (Value read : value.reads) {
        refuseIf(read.is(Trait.RANDOM), value, "would repeat a non-deterministic expression");
        if (windowed.contains(read)) {
          refuseIf(value.is(Trait.WINDOW), value, "would nest one window in another");
          windowed.add(value);
        }
      }
      if (value.is(Trait.WINDOW)) {
        windowed.add(value);
      }
      terms.put(value, value.over(flow.names, termOf));
    }
    return finish(flow, termOf);
  }

  /** A step that reads an earlier one names its alias. */
  public static Projection lateral(Stretch stretch) {
    Sessions.require(3, 4, "a lateral column alias");
    Dataflow flow = flow(stretch);
    Set<String> inputs = flow.names.setOf(flow.inputNames);
    Set<String> seen = flow.names.setOf(Collections.emptyList());
    Set<String> ambiguous = flow.names.setOf(Collections.emptyList());
    Map<Value, String> aliases = new HashMap<>();
    Map<Value, Term> terms = new HashMap<>();
    // An input column would hide an alias of its name, or move the reader ahead of the alias.
    List<String> reserved = new ArrayList<>();
    for (Scope.Slot<Value> output : flow.outputs) {
      Value value = output.content;
      for (Value read : value.reads) {
        if (!read.isInput()) {
          String alias = aliases.get(read);
          refuseIf(alias == null, value, "reads a value that is not an earlier output column");
          refuseIf(inputs.contains(alias), value, "would read an input column that hides an alias");
          refuseIf(ambiguous.contains(alias), value, "reads an alias that two columns share");
          refuseIf(value.is(Trait.WINDOW), value, "would use a lateral alias in a window");
          refuseIf(value.is(Trait.GENERATOR), value, "would use a lateral alias in a generator");
          reserved.add(alias);
          reserved.add(value.name);
        }
      }
      Function<Value, Term> byAlias = read -> Term.named(aliases.getOrDefault(read, read.name));
      terms.put(value, value.isInput() ? Term.named(value.name) : value.over(flow.names, byAlias));
      if (!value.isInput()) {
        aliases.put(value, output.name);
      }
      if (!seen.add(output.name)) {
        ambiguous.add(output.name);
      }
    }
    Projection select = finish(flow, value -> Objects.requireNonNull(terms.get(value)));
    select.reserved.addAll(reserved);
    return select;
  }

  private static Projection finish(Dataflow flow, Function<Value, Term> termOf) {
    Projection select = flow.finish(flow.inputNames, termOf);
    flow.computed.stream()
        .filter(value -> value.is(Trait.GENERATOR))
        .forEach(generator -> select.reserved.add(generator.name));
    return select;
  }

  private static Dataflow flow(Stretch stretch) {
    Dataflow flow = new Dataflow(stretch);
    for (Value value : flow.computed) {
      refuseIf(
          value.is(Trait.OPAQUE) && stretch.steps.size() > 1,
          value,
          "needs a select of its own, because it depends on which columns the frame has");
      if (value.is(Trait.GENERATOR)) {
        requireRoomFor(value, flow);
      }
    }
    return flow;
  }

  /** Spark runs a select's generator first, and everything else on the rows that it gives. */
  private static void requireRoomFor(Value generator, Dataflow flow) {
    refuseIf(
        flow.outputs.stream().noneMatch(output -> output.content == generator),
        generator,
        "is a generator whose column is not kept");
    refuseIf(
        flow.names.setOf(flow.inputNames).contains(generator.name),
        generator,
        "is a generator that hides an input column");
    for (Value other : flow.computed) {
      boolean seesRows =
          other.is(Trait.WINDOW) || other.is(Trait.RANDOM) || other.is(Trait.GENERATOR);
      refuseIf(
          other != generator && (seesRows || other.reads.contains(generator)),
          other,
          "cannot share a select with the generator of step " + generator.position);
    }
  }

  private static void refuseIf(boolean condition, Value value, String reason) {
    if (condition) {
      throw Refusal.unsupported("step " + value.position + " " + reason);
    }
  }
}
