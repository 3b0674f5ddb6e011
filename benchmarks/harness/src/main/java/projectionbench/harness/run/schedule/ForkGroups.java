package projectionbench.harness.run.schedule;

import java.util.List;
import java.util.stream.IntStream;
import projectionbench.harness.input.RuntimeSpec;

/** Splits runtimes into groups, whose forks can be alive together. */
public final class ForkGroups {
  private static final double SHARE_OF_MEMORY = 2.0 / 3;
  private static final long BESIDE_THE_HEAP_BYTES = 512L << 20;

  private ForkGroups() {}

  public static List<List<RuntimeSpec>> of(List<RuntimeSpec> targets, long memoryBytes) {
    long largest = targets.stream().mapToLong(RuntimeSpec::heapBytes).max().orElseThrow();
    long room = (long) (SHARE_OF_MEMORY * memoryBytes / (largest + BESIDE_THE_HEAP_BYTES));
    // An idle application keeps a cluster's cores from the next one.
    long size = targets.stream().anyMatch(RuntimeSpec::onCluster) ? 1 : Math.max(1, room);
    int all = targets.size();
    int groups = (int) Math.ceil((double) all / size);
    return IntStream.range(0, groups)
        .mapToObj(group -> targets.subList(group * all / groups, (group + 1) * all / groups))
        .toList();
  }
}
