package projectionbench.harness.watch.store;

import java.util.Comparator;

/** A call in the job's source. The file is empty if none of the job's code was on the stack. */
public record Site(String file, int line, String operation) implements Comparable<Site> {
  private static final Comparator<Site> ORDER =
      Comparator.comparing(Site::file).thenComparingInt(Site::line).thenComparing(Site::operation);

  public boolean isKnown() {
    return !file.isEmpty();
  }

  @Override
  public int compareTo(Site other) {
    return ORDER.compare(this, other);
  }

  /** Whether the line called the library's chain, and not a frame. */
  public boolean isOnLibraryChain() {
    return operation.startsWith("chain.");
  }
}
