package projectionbench.harness.model;

import java.util.List;
import java.util.function.Function;

/** A computation with one right answer, the axes it is swept over, and the ways to write it. */
public record Workload(
    String name,
    String className,
    String summary,
    String description,
    boolean takesInput,
    List<Axis> axes,
    List<Strategy> strategies) {

  /** The workload that runs a user's own steps. */
  public static final String PIPELINE = "pipeline";

  /** One way to write the workload, with the Java that does it. */
  public record Strategy(String name, String method, String summary, String code) {}

  /** The usual way to write the workload, which the others are measured against. */
  public Strategy baseline() {
    return strategies.get(0);
  }

  public Strategy strategy(String typed) {
    return find(name + " strategy", typed, strategies, Strategy::name);
  }

  public Axis axis(String typed) {
    return find(name + " axis", typed, axes, Axis::name);
  }

  /** Whether no axis exceeds the one that bounds it. */
  public boolean allows(Params point) {
    return axes.stream()
        .filter(axis -> point.has(axis.atMost()))
        .allMatch(axis -> point.size(axis.name()) <= point.size(axis.atMost()));
  }

  /** The same case at a size that runs quickly: no size above its axis's first default. */
  public Case tiny(Case benchCase) {
    Params point = benchCase.params();
    for (Axis axis : axes) {
      if (axis.numeric() && point.has(axis.name())) {
        int first = Integer.parseInt(axis.defaults().get(0));
        point = point.with(axis.name(), Math.min(first, point.size(axis.name())));
      }
    }
    return benchCase.at(point);
  }

  public static <T> T find(String what, String typed, List<T> all, Function<T, String> nameOf) {
    return all.stream()
        .filter(each -> nameOf.apply(each).equals(typed))
        .findFirst()
        .orElseThrow(() -> BadInput.unknown(what, typed, all.stream().map(nameOf).toList()));
  }
}
