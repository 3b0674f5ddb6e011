package projectionbench.harness.watch.analyse;

import java.util.List;
import java.util.Set;
import projectionbench.harness.watch.store.Recording.Step;
import projectionbench.harness.watch.store.Site;

/** A costly way to write a job. All but the last two are measured by a workload. */
public sealed interface Trap {
  /**
   * Calls that each analyse again the plan that the ones before built.
   *
   * @param times how many such chains the same lines built
   * @param calls the length of the costliest
   * @param layers how many selects the costliest needs, or 0 if its steps were not all captured
   * @param steps its captured steps, from the first frame of which the columns are known
   */
  record Chain(int times, int calls, int layers, List<CapturedStep> steps, boolean masked)
      implements Trap {
    /** The operations that the library's chain has in every language. */
    public static final Set<String> LIBRARY_CALLS =
        Set.of("withColumn", "withColumnRenamed", "drop");

    public boolean hasWindows() {
      return steps.stream().anyMatch(each -> each.step().window());
    }
  }

  record CapturedStep(Site site, Step step) {}

  record UnionLoop(int frames) implements Trap {}

  record StructOverwrites(int count) implements Trap {}

  record SlowPivot(int columns) implements Trap {}

  record CopiedFunction(String function, int written, int planned) implements Trap {}

  record RepeatedExpressions(int expressions, int distinct) implements Trap {}

  record CodeFallback() implements Trap {}

  /** A line that is planned many times, and is none of the above. */
  record Loop(long calls, boolean runsActions) implements Trap {}

  /** Many calls on the library's chain, which already analyses each step alone. */
  record LibraryLoop(long calls) implements Trap {}

  /** A line that takes long to plan, for no reason that the record shows. */
  record Unexplained() implements Trap {}
}
