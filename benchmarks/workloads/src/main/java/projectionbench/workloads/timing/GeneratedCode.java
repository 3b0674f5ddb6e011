package projectionbench.workloads.timing;

import java.lang.management.ManagementFactory;
import java.util.Collections;
import org.apache.spark.api.java.JavaSparkContext;
import projectionbench.workloads.protocol.Switches;
import projectionbench.workloads.shim.Catalyst;

/**
 * Makes every call compile its own code, as a new query does, and unloads the classes it leaves.
 */
public final class GeneratedCode {
  /** Only a full collection frees a class's metaspace and machine code. */
  private static final int CLASSES_BETWEEN_COLLECTIONS = 5000;

  private static long loadedAtLastCollection = loadedClasses();

  private GeneratedCode() {}

  /** Runs between calls, outside the timing. */
  public static void discard(JavaSparkContext context) {
    if (Boolean.getBoolean(Switches.COLD)) {
      return;
    }
    Catalyst.forgetCompiledCode();
    if (!context.isLocal()) {
      // One task for each core, so that every executor gets one.
      context
          .parallelize(Collections.emptyList())
          .foreachPartition(rows -> Catalyst.forgetCompiledCode());
    }
    if (loadedClasses() - loadedAtLastCollection > CLASSES_BETWEEN_COLLECTIONS) {
      System.gc();
      loadedAtLastCollection = loadedClasses();
    }
  }

  private static long loadedClasses() {
    return ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
  }
}
