package projectionbench.workloads.steps;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import projectionbench.workloads.measure.Refusal;

/** A chain with its names resolved: which values it computes from which, and which it ends with. */
final class Dataflow {
  final Names names;
  final List<String> inputNames;
  final List<Value> inputs = new ArrayList<>();

  /** In chain order, without results that nothing uses, which Spark's optimizer drops as well. */
  final List<Value> computed = new ArrayList<>();

  final List<Scope.Slot<Value>> outputs;

  /** Every name that the input or a step gives a column. */
  final Set<String> named;

  /** The first column to have each name. It takes the place of an unlisted column of that name. */
  private final Map<Scope.Slot<Value>, String> places = new LinkedHashMap<>();

  /** The names that a rename is the first to use. It would affect an unlisted column with one. */
  private final List<String> renamed = new ArrayList<>();

  /** The names that a drop is the first to use. It would remove an unlisted column with one. */
  private final List<String> dropped = new ArrayList<>();

  Dataflow(Stretch stretch) {
    names = stretch.names;
    inputNames = stretch.columns;
    if (!names.areDistinct(inputNames)) {
      throw Refusal.unsupported("a select cannot tell apart two columns that share a name");
    }
    Scope<Value> scope = new Scope<>(names);
    for (String name : inputNames) {
      Value input = new Value(name, 0, Collections.emptyList(), null);
      inputs.add(input);
      scope.set(name, () -> input);
    }
    named = names.setOf(inputNames);
    scope.all().forEach(slot -> places.put(slot, slot.name));
    for (int i = 0; i < stretch.steps.size(); i++) {
      apply(stretch.steps.get(i), stretch.stepsBefore + i + 1, scope);
    }
    if (named.stream().anyMatch(Names::containsVariable)
        || scope.all().stream().anyMatch(slot -> Names.containsVariable(slot.name))) {
      throw Refusal.unsupported("SQL would expand a variable in a column's name");
    }
    outputs = scope.all();
    removeUnused();
  }

  /** The select that gives the chain's columns, in the chain's order. */
  Projection finish(List<String> from, Function<Value, Term> termOf) {
    Projection last = new Projection(from, true);
    Map<Scope.Slot<Value>, String> vacated = new LinkedHashMap<>(places);
    for (Scope.Slot<Value> output : outputs) {
      Term term = termOf.apply(output.content);
      String place = vacated.remove(output);
      boolean untouched =
          output.content.isInput() && output.name.equals(place) && term.isNamed(output.name);
      last.add(output.name, term, place, !untouched);
    }
    last.dropped.addAll(vacated.values());
    last.dropped.addAll(dropped);
    last.reserved.addAll(renamed);
    return last;
  }

  private void apply(Step step, int position, Scope<Value> scope) {
    if (step.kind == Step.Kind.RENAME) {
      String name = scope.named(step.column).isEmpty() ? step.column : step.newName();
      scope.rename(step.column, step.newName());
      if (named.add(name)) {
        renamed.add(name);
      }
    } else if (step.kind == Step.Kind.DROP) {
      if (named.add(step.column)) {
        dropped.add(step.column);
      }
      scope.drop(step.column);
    } else {
      List<Value> reads = new ArrayList<>();
      for (String name : step.formula().reads) {
        if (scope.named(name).size() != 1) {
          throw new IllegalArgumentException("step " + position + " cannot resolve " + name);
        }
        reads.add(scope.named(name).get(0).content);
      }
      scope.set(
          step.column,
          () -> {
            Value value = new Value(step.column, position, reads, step.formula());
            computed.add(value);
            return value;
          });
      if (named.add(step.column)) {
        places.put(scope.named(step.column).get(0), step.column);
      }
    }
  }

  private void removeUnused() {
    Set<Value> used = new HashSet<>();
    outputs.forEach(output -> used.add(output.content));
    for (int i = computed.size() - 1; i >= 0; i--) {
      Value value = computed.get(i);
      if (used.contains(value) || value.is(Trait.GENERATOR)) {
        used.add(value);
        used.addAll(value.reads);
      }
    }
    computed.retainAll(used);
  }
}
