package projectionbench.recorder;

import java.lang.instrument.Instrumentation;
import java.util.jar.JarFile;

/**
 * Lets Spark find {@link WatchExtension} as a service, which leaves {@code spark.sql.extensions} to
 * the job. It changes no class.
 */
public final class Agent {
  private static final String PROVIDER =
      "org/apache/spark/sql/SparkSessionExtensionsProvider.class";

  private Agent() {}

  /** The argument is the path of a jar that declares the service. */
  public static void premain(String serviceJar, Instrumentation instrumentation) {
    // A Spark in a child class loader would find the service, fail to load it, and fail the job.
    if (ClassLoader.getSystemResource(PROVIDER) != null) {
      try (JarFile jar = new JarFile(serviceJar)) {
        instrumentation.appendToSystemClassLoaderSearch(jar);
      } catch (Throwable e) {
        // The JVM aborts if premain throws.
        System.err.println("projection-bench cannot watch this JVM: " + e);
      }
    }
  }
}
