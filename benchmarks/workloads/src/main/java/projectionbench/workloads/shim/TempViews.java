package projectionbench.workloads.shim;

import static projectionbench.workloads.shim.Reflect.call;

import org.apache.spark.sql.SparkSession;

/** The temporary views of a session. */
public final class TempViews {
  private TempViews() {}

  /** Takes constant time, where the public {@code dropTempView} analyses the view's plan again. */
  public static void drop(SparkSession spark, String name) {
    call(call(call(spark, "sessionState"), "catalog"), "dropTempView", name);
  }
}
