package projectionbench.harness.input;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;

/** Finds code on the class path without loading it, since a workload's class would load Spark. */
public final class Jars {
  /** A class of the library, which some strategies call. */
  public static final String LIBRARY = "projectionbench.Projections";

  private Jars() {}

  /** False for a user's class, which comes from {@code --jar}. */
  public static boolean exists(String className) {
    return Jars.class.getClassLoader().getResource(className.replace('.', '/') + ".class") != null;
  }

  /** The jar or folder that a class comes from. */
  public static Path holding(String className) {
    String resource = className.replace('.', '/') + ".class";
    URL url = Jars.class.getClassLoader().getResource(resource);
    try {
      if (url.openConnection() instanceof JarURLConnection jar) {
        return Path.of(jar.getJarFileURL().toURI());
      }
      String file = Path.of(url.toURI()).toString();
      return Path.of(file.substring(0, file.length() - resource.length()));
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("cannot locate " + className, e);
    }
  }
}
