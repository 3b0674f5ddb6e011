package projectionbench.harness.run.launch;

import java.util.List;
import projectionbench.harness.input.SparkDistribution;

/**
 * The major JDK versions of one Spark release.
 *
 * @param documented those that its documentation names, oldest first
 * @param maxVersion the newest one that it runs on
 */
record JdkSupport(List<Integer> documented, int maxVersion) {
  private static final int UNBOUNDED = Integer.MAX_VALUE;

  static JdkSupport of(SparkDistribution spark) {
    return switch (SparkDistribution.line(spark.version())) {
      // 3.1 starts on 17, but its Scala cannot deserialize a task there (scala/bug#12419).
      case 300, 301 -> new JdkSupport(List.of(8, 11), 11);
      case 302 -> new JdkSupport(List.of(8, 11), 17);
      case 303, 304 -> new JdkSupport(List.of(8, 11, 17), 17);
      case 305 -> new JdkSupport(List.of(8, 11, 17), 21);
      case 400 -> new JdkSupport(List.of(17, 21), 21);
      // Its Hadoop calls Subject.getSubject to open any file, which throws from JDK 23 on.
      case 401 -> new JdkSupport(List.of(17, 21), 22);
      default ->
          SparkDistribution.line(spark.version()) < 300
              ? new JdkSupport(List.of(8), 8)
              : new JdkSupport(List.of(17, 21, 25), UNBOUNDED);
    };
  }

  boolean runsOn(Jdk jdk) {
    return jdk.getMajorVersion() >= documented.getFirst() && jdk.getMajorVersion() <= maxVersion;
  }

  boolean documents(Jdk jdk) {
    return documented.contains(jdk.getMajorVersion());
  }

  /** Such as {@code 8 to 21}. */
  String formatRange() {
    int minVersion = documented.getFirst();
    return minVersion
        + (maxVersion == minVersion
            ? ""
            : maxVersion == UNBOUNDED ? " or later" : " to " + maxVersion);
  }
}
