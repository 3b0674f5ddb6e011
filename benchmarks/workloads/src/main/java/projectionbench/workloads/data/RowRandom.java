package projectionbench.workloads.data;

import java.util.SplittableRandom;

/** The random choices for one generated row: the same on every run, partitioning and JDK. */
public final class RowRandom {
  private static final long SEED = 0x5EED_0000_0000L;

  private final SplittableRandom random;

  public RowRandom(int row) {
    random = new SplittableRandom(SEED + row);
  }

  /** A number from 0 to {@code bound - 1}. The JDK's own bounded draws may vary by JDK. */
  public int below(int bound) {
    return (int) Math.floorMod(random.nextLong(), (long) bound);
  }
}
