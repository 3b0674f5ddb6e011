package projectionbench.workloads.shim;

import org.apache.spark.package$;

/** The version of the Spark on the class path. */
public final class SparkVersion {
  private static final String[] PARTS = package$.MODULE$.SPARK_VERSION().split("\\D+", -1);
  private static final int MAJOR = Integer.parseInt(PARTS[0]);
  private static final int MINOR = Integer.parseInt(PARTS[1]);

  private SparkVersion() {}

  public static boolean isAtLeast(int major, int minor) {
    return MAJOR > major || (MAJOR == major && MINOR >= minor);
  }
}
