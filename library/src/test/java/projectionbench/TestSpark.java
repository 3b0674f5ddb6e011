package projectionbench;

import java.util.Map;
import org.apache.spark.sql.SparkSession;

/** The one local Spark that the library's tests share. */
final class TestSpark {
  static final SparkSession SESSION =
      SparkSession.builder()
          .master("local[1]")
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.driver.bindAddress", "127.0.0.1")
          .config("spark.ui.enabled", "false")
          .config("spark.sql.shuffle.partitions", "2")
          .config("spark.sql.session.timeZone", "UTC")
          .config("spark.sql.warehouse.dir", "target/spark-warehouse")
          .getOrCreate();

  private TestSpark() {}

  /** A session of its own, so that no other test sees the settings. */
  static SparkSession with(Map<String, String> settings) {
    SparkSession session = SESSION.newSession();
    settings.forEach((key, value) -> session.conf().set(key, value));
    return session;
  }

  static boolean isAtLeast(int major, int minor) {
    String[] parts = SESSION.version().split("\\.", -1);
    return Integer.parseInt(parts[0]) * 100 + Integer.parseInt(parts[1]) >= major * 100 + minor;
  }
}
