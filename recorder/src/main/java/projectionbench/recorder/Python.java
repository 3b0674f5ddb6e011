package projectionbench.recorder;

import org.jspecify.annotations.Nullable;

/**
 * What {@code projectionbench_watch.py} reports. Py4J gives each Python thread its own JVM thread.
 */
public final class Python {
  private static final ThreadLocal<SourceLine> LINE = new ThreadLocal<>();
  private static volatile int cpuMillis;

  private Python() {}

  /** The calls that follow on this thread come from this line. */
  public static void at(String file, int line, String operation, int cpuMillis) {
    LINE.set(new SourceLine(file, line, operation));
    used(cpuMillis);
  }

  /** The processor time that Python has used so far. */
  public static void used(int cpuMillis) {
    Python.cpuMillis = cpuMillis;
  }

  static @Nullable SourceLine line() {
    return LINE.get();
  }

  static int cpuMillis() {
    return cpuMillis;
  }
}
