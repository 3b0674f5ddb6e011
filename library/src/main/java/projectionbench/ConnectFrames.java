package projectionbench;

import org.apache.spark.sql.Dataset;

/** Detects the frames of a Spark Connect client, which has no analyzer. */
final class ConnectFrames {
  private ConnectFrames() {}

  static boolean isConnect(Dataset<?> frame) {
    return frame.getClass().getName().startsWith("org.apache.spark.sql.connect.");
  }
}
