package projectionbench.workloads.steps;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.spark.sql.Column;

/** How to compute a column from others, by name or with their own expressions in their place. */
public final class Formula {
  public final List<String> reads;
  private final Set<Trait> traits;
  final Function<List<Term>, Term> body;

  /** {@code body} receives one term for each of {@code reads}. */
  public Formula(List<String> reads, Set<Trait> traits, Function<List<Term>, Term> body) {
    this.reads = reads;
    this.traits = traits;
    this.body = body;
  }

  /** One computation in both forms. Each {@code ?} of the SQL is the next of {@code reads}. */
  public static Formula of(String sql, Function<Column[], Column> column, String... reads) {
    return new Formula(
        Arrays.asList(reads),
        Collections.emptySet(),
        terms ->
            Term.of(
                () -> column.apply(terms.stream().map(Term::column).toArray(Column[]::new)),
                () -> fill(sql, terms)));
  }

  private static String fill(String sql, List<Term> terms) {
    String[] around = sql.split("\\?", -1);
    StringBuilder text = new StringBuilder(around[0]);
    for (int i = 0; i < terms.size(); i++) {
      text.append(terms.get(i).operand()).append(around[i + 1]);
    }
    return text.toString();
  }

  public Formula with(Trait trait) {
    Set<Trait> more = EnumSet.of(trait);
    more.addAll(traits);
    return new Formula(reads, more, body);
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** The formula as it was written, reading each column by its name. */
  public Term byName() {
    return body.apply(reads.stream().map(Term::named).collect(Collectors.toList()));
  }
}
