package projectionbench.harness.run.launch;

import java.util.List;
import projectionbench.harness.model.Method;

/** The JIT's settings for each method. Isolated and cold forks keep the JVM's defaults. */
final class JitOptions {
  /**
   * A shared fork spreads its calls over many cells, so each method would take minutes to be called
   * often enough for the optimizing compiler. Generated code is new in every call, and keeps the
   * thresholds that it has in a real job.
   */
  private static final List<String> EARLY_COMPILATION =
      List.of(
          "-XX:CompileThresholdScaling=0.2",
          "-XX:CompileCommand=quiet",
          "-XX:CompileCommand=option,org/apache/spark/sql/catalyst/expressions/GeneratedClass*.*,"
              + "double,CompileThresholdScaling,5.0");

  /** These remove allocations from whatever code the JIT happens to have reached. */
  private static final List<String> EVERY_ALLOCATION =
      List.of("-XX:-DoEscapeAnalysis", "-XX:-OptimizeStringConcat");

  private JitOptions() {}

  static List<String> of(Method.Mode mode, int jdk) {
    return switch (mode) {
      // JDK 8 cannot scale its thresholds.
      case SHARED -> jdk > 8 ? EARLY_COMPILATION : List.of();
      case STEADY -> EVERY_ALLOCATION;
      case ISOLATED, COLD, PROBE -> List.of();
    };
  }
}
