package projectionbench.harness.search;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Verdict;

/**
 * Where between two releases a cell changed.
 *
 * @param overall the change from the oldest release to the newest
 * @param step the change from {@code before} to {@code after}
 * @param doubt why the evidence is too weak to blame {@code after}; empty when it is not
 */
public record Bisection(Change overall, String before, String after, Change step, String doubt) {
  /** A release must explain this share of the whole change, in logarithms, to be blamed alone. */
  private static final double MOST = 0.5;

  /** Takes the releases oldest first, and a way to measure the change between any two. */
  public static Bisection find(List<String> releases, BiFunction<String, String, Change> between) {
    List<String> range = new ArrayList<>(releases);
    String oldest = range.get(0);
    String newest = range.get(range.size() - 1);
    Change overall = between.apply(oldest, newest);
    if (overall.becameSupported()) {
      String doubt = oldest + " does not support the strategy, so there is no time to compare with";
      return new Bisection(overall, oldest, newest, overall, doubt);
    }
    if (!overall.verdict().isProven()) {
      return new Bisection(overall, oldest, newest, overall, "the two ends do not clearly differ");
    }
    List<String> untestable = new ArrayList<>();
    while (range.size() > 2) {
      int middle = range.size() / 2;
      Change soFar = between.apply(oldest, range.get(middle));
      if (overall.ratio() != null && soFar.ratio() == null) {
        untestable.add(range.remove(middle));
      } else if (hasHappened(soFar, overall)) {
        range = range.subList(0, middle + 1);
      } else {
        range = range.subList(middle, range.size());
      }
    }
    String before = range.get(0);
    String after = range.get(1);
    untestable.retainAll(releases.subList(releases.indexOf(before), releases.indexOf(after)));
    Change step = between.apply(before, after);
    return new Bisection(overall, before, after, step, doubt(overall, step, untestable));
  }

  /** Takes the JDK versions of the step's two releases. If they differ, neither cause is proven. */
  Bisection withJdks(String jdkBefore, String jdkAfter) {
    if (!doubt.isEmpty() || jdkBefore.equals(jdkAfter)) {
      return this;
    }
    String jdkChange =
        "%s ran on JDK %s and %s on JDK %s. To give these two one JDK, bisect with --good %s --bad %s"
            .formatted(before, jdkBefore, after, jdkAfter, before, after);
    return new Bisection(overall, before, after, step, jdkChange);
  }

  private static boolean hasHappened(Change soFar, Change overall) {
    if (overall.verdict() == Verdict.BROKE || overall.verdict() == Verdict.FIXED) {
      return soFar.verdict() == overall.verdict();
    }
    return soFar.logRatio() / overall.logRatio() >= MOST;
  }

  private static String doubt(Change overall, Change step, List<String> untestable) {
    if (!untestable.isEmpty()) {
      return "the cell does not work on " + String.join(", ", untestable);
    }
    if (step.verdict() != overall.verdict()) {
      return "the last step is " + step.verdict() + ", so the change may be gradual or noise";
    }
    return hasHappened(step, overall) ? "" : "the last step is less than half of the change";
  }
}
