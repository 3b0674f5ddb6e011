package projectionbench.workloads.shim;

import org.apache.spark.sql.Column;

/** Public Spark methods that take only a Scala {@code Seq}, whose class differs between Scalas. */
public final class SeqCalls {
  private SeqCalls() {}

  /** {@code struct.dropFields(path)}. */
  public static Column dropField(Column struct, String path) {
    Object paths =
        Reflect.call(Reflect.module("scala.collection.immutable.Nil"), "$colon$colon", path);
    return (Column) Reflect.call(struct, "dropFields", paths);
  }
}
