package projectionbench.workloads.steps;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The columns of a frame, in order, and something known about each. It changes as Spark's frame
 * would: a rename can leave two columns with one name, and later calls then affect both.
 */
public final class Scope<T> {
  /** One column. */
  public static final class Slot<T> {
    public String name;
    public T content;

    private Slot(String name, T content) {
      this.name = name;
      this.content = content;
    }
  }

  private final Set<Slot<T>> slots = new LinkedHashSet<>();
  private final Map<String, List<Slot<T>>> byName;

  public Scope(Names names) {
    byName = names.newMap();
  }

  public List<Slot<T>> all() {
    return new ArrayList<>(slots);
  }

  public List<Slot<T>> named(String name) {
    return byName.getOrDefault(name, Collections.emptyList());
  }

  /** Replaces the columns of that name where they stand, taking its letter case, or appends one. */
  public void set(String name, Supplier<T> content) {
    List<Slot<T>> matches = named(name);
    for (Slot<T> slot : matches) {
      slot.name = name;
      slot.content = content.get();
    }
    if (matches.isEmpty()) {
      add(name, content.get());
    }
  }

  /** Appends a column, even if another has its name. */
  public void add(String name, T content) {
    Slot<T> slot = new Slot<>(name, content);
    byName.computeIfAbsent(name, absent -> new ArrayList<>()).add(slot);
    slots.add(slot);
  }

  public void rename(String name, String newName) {
    List<Slot<T>> matches = named(name);
    byName.remove(name);
    matches.forEach(slot -> slot.name = newName);
    byName.computeIfAbsent(newName, absent -> new ArrayList<>()).addAll(matches);
  }

  public void drop(String name) {
    named(name).forEach(slots::remove);
    byName.remove(name);
  }
}
