package projectionbench.workloads.worker;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import org.apache.spark.launcher.JavaModuleOptions;

/**
 * Writes the JVM options that {@code spark-submit} gives a driver of the Spark on the class path,
 * one on each line, for {@code java @FILE}. Spark has had this list since 3.3.
 */
public final class JvmOptions {
  private JvmOptions() {}

  public static void main(String[] args) throws IOException {
    if (args.length != 1) {
      throw new IllegalArgumentException("give the name of the file to write");
    }
    Files.write(
        Paths.get(args[0]), Arrays.asList(JavaModuleOptions.defaultModuleOptions().split(" ")));
  }
}
