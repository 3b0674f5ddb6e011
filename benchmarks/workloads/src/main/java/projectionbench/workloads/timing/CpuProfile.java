package projectionbench.workloads.timing;

import java.io.IOException;
import java.io.UncheckedIOException;
import one.profiler.AsyncProfiler;

/** Samples the stacks of all threads with async-profiler, during timed calls only. */
public final class CpuProfile {
  /** Catalyst's stacks are deeper than the default limit, which would cut off their roots. */
  private static final String OPTIONS = ",event=cpu,interval=2ms,jstackdepth=16384";

  private static boolean wanted;
  private static boolean started;
  private static boolean sampling;

  private CpuProfile() {}

  /** Samples the timed calls from now until {@link #end}. */
  public static synchronized void begin() {
    wanted = true;
    started = false;
  }

  public static synchronized void beforeCall() {
    if (wanted) {
      execute((started ? "resume" : "start") + OPTIONS);
      started = true;
      sampling = true;
    }
  }

  public static synchronized void afterCall() {
    if (sampling) {
      execute("stop");
      sampling = false;
    }
  }

  /** Writes each stack with its nanoseconds of CPU time, in the collapsed format. */
  public static synchronized void end(String file) {
    wanted = false;
    execute("collapsed,total,dot,file=" + file);
  }

  private static void execute(String command) {
    try {
      AsyncProfiler.getInstance().execute(command);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
