package projectionbench.workloads.steps;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An input column or one step's result. Renaming or dropping its column does not change it. */
final class Value {
  /** The name it was first given. */
  final String name;

  /** The step that computes it, from 1, or 0 for an input. */
  final int position;

  /** What each of the formula's reads meant at that step. */
  final List<Value> reads;

  private final @Nullable Formula formula;

  Value(String name, int position, List<Value> reads, @Nullable Formula formula) {
    this.name = name;
    this.position = position;
    this.reads = reads;
    this.formula = formula;
  }

  boolean isInput() {
    return formula == null;
  }

  boolean is(Trait trait) {
    return formula != null && formula.is(trait);
  }

  Formula formula() {
    return Objects.requireNonNull(formula);
  }

  /** The formula over other terms. A name that differs only in letter case keeps its spelling. */
  Term over(Names names, Function<Value, Term> termOf) {
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < reads.size(); i++) {
      String written = formula().reads.get(i);
      Term term = termOf.apply(reads.get(i));
      terms.add(term.name != null && names.same(term.name, written) ? Term.named(written) : term);
    }
    return formula().body.apply(terms);
  }
}
