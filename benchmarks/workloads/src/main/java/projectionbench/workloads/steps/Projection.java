package projectionbench.workloads.steps;

import static org.apache.spark.sql.functions.col;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.jspecify.annotations.Nullable;
import projectionbench.workloads.measure.Refusal;

/** The list of one {@code select}. */
public final class Projection {
  /** One output column. */
  public static final class Entry {
    public final String name;
    public final Term term;

    /** It takes the position of the column of this name. Without such a column, it is last. */
    public final @Nullable String place;

    private Entry(String name, Term term, @Nullable String place) {
      this.name = name;
      this.term = term;
      this.place = place;
    }

    /** Whether it passes a column through untouched. */
    private boolean isCarried() {
      return term.isNamed(name);
    }

    private Column column() {
      return isCarried() ? term.column() : term.column().as(name);
    }

    private String sql() {
      return isCarried() ? term.sql() : term.sql() + " AS " + Names.quoted(name);
    }
  }

  /** The columns that it is given. */
  public final List<String> from;

  /** Whether what follows depends on the frame having just these columns, in this order. */
  public final boolean exact;

  /** The entries that a rewrite must print, because they do more than keep a column in place. */
  public final List<Entry> touched = new ArrayList<>();

  /** The columns that it leaves out of a frame that has them. */
  public final List<String> dropped = new ArrayList<>();

  /** The names that no further column of the input may have, or the meaning would change. */
  public final List<String> reserved = new ArrayList<>();

  private final List<Entry> entries = new ArrayList<>();

  Projection(List<String> from, boolean exact) {
    this.from = from;
    this.exact = exact;
  }

  void add(String name, Term term, @Nullable String place, boolean isTouched) {
    Entry entry = new Entry(name, term, place);
    entries.add(entry);
    if (isTouched) {
      touched.add(entry);
    }
  }

  public List<String> names() {
    return entries.stream().map(entry -> entry.name).collect(Collectors.toList());
  }

  /** The entries that compute or rename. */
  public List<Entry> changes() {
    return entries.stream().filter(entry -> !entry.isCarried()).collect(Collectors.toList());
  }

  /** Whether it begins with all the columns it is given, so that {@code *} can stand for them. */
  private boolean startsWithStar() {
    return !from.isEmpty()
        && entries.size() >= from.size()
        && IntStream.range(0, from.size())
            .allMatch(i -> entries.get(i).isCarried() && entries.get(i).name.equals(from.get(i)));
  }

  /** Every entry, written with {@code star} where that can stand for the first ones. */
  private <T> List<T> written(T star, Function<Entry, T> write) {
    List<T> list = new ArrayList<>();
    int starred = startsWithStar() ? from.size() : 0;
    if (starred > 0) {
      list.add(star);
    }
    entries.subList(starred, entries.size()).forEach(entry -> list.add(write.apply(entry)));
    return list;
  }

  public Column[] columns() {
    return written(col("*"), Entry::column).toArray(new Column[0]);
  }

  public String sql() {
    if (entries.isEmpty()) {
      throw Refusal.unsupported("SQL cannot select no columns");
    }
    return String.join(",\n  ", written("*", Entry::sql));
  }
}
