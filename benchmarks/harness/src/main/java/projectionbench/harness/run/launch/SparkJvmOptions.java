package projectionbench.harness.run.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import projectionbench.harness.input.SparkDistribution;
import projectionbench.harness.model.CannotRun;

/** The JVM options that a Spark's own launcher would give its driver. */
final class SparkJvmOptions {
  private static final String LISTER = "projectionbench.workloads.worker.JvmOptions";
  private static final int FIRST_LINE_WITH_A_LIST = 303;

  private SparkJvmOptions() {}

  /**
   * Asks Spark in a JVM of its own, on the JDK that will run it, since the list may depend on it.
   */
  static List<String> of(SparkDistribution spark, Jdk jdk, String classPath, Path scratch)
      throws IOException {
    if (SparkDistribution.line(spark.version()) < FIRST_LINE_WITH_A_LIST) {
      String fixed =
          jdk.getMajorVersion() > 8 ? IOUtils.resourceToString("/spark-jvm.options", UTF_8) : "";
      return fixed.lines().filter(line -> line.startsWith("-")).toList();
    }
    Path file = scratch.resolve("jvm.options");
    ProcessResult lister =
        ProcessResult.run(
            jdk.getExecutable().toString(), List.of("-cp", classPath, LISTER, file.toString()));
    if (!lister.ok()) {
      throw new CannotRun(
          "cannot read the JVM options of Spark " + spark.label() + ": " + lister.output().strip());
    }
    return knownTo(jdk, Files.readAllLines(file));
  }

  /**
   * Spark tells the JVM to ignore options that it does not know. That would also hide a mistyped
   * option of the user's, so those of Spark's that this JDK rejects are left out instead.
   */
  private static List<String> knownTo(Jdk jdk, List<String> listed) throws IOException {
    List<String> options = new ArrayList<>(listed);
    options.remove("-XX:+IgnoreUnrecognizedVMOptions");
    while (true) {
      List<String> arguments = Stream.concat(options.stream(), Stream.of("-version")).toList();
      ProcessResult trial = ProcessResult.run(jdk.getExecutable().toString(), arguments);
      if (trial.ok()) {
        return List.copyOf(options);
      }
      // The JVM names the option, without the prefix if it is one of -XX.
      if (!options.removeIf(
          option -> trial.output().contains(option.replaceFirst("^-XX:[+-]?", "")))) {
        throw new CannotRun(
            jdk.getExecutable() + " rejects Spark's JVM options: " + trial.output().strip());
      }
    }
  }
}
