package projectionbench.workloads.data;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.regex.Pattern;
import projectionbench.workloads.measure.Sessions;

/** Lets Spark read a user's file whose name has characters that Spark treats specially. */
public final class SparkPaths {
  /** Spark reads these as patterns or lists, and skips a file that starts with _ or a dot. */
  private static final Pattern MISREAD = Pattern.compile("[*?\\[\\]{},:%\\\\]|/[_.][^/]*$");

  private SparkPaths() {}

  /** A path that Spark takes to mean exactly this local file or folder. */
  public static String literal(String file) {
    Path path = Paths.get(file).toAbsolutePath().normalize();
    String belowRoot =
        "/" + path.getRoot().relativize(path).toString().replace(File.separatorChar, '/');
    if (!MISREAD.matcher(belowRoot).find()) {
      return path.toString();
    }
    // The extension stays, because it tells Spark how the file is compressed.
    String name = "input-" + path.getFileName().toString().replaceAll("[^\\w.]", "-");
    try {
      Path link = Files.createSymbolicLink(Sessions.scratch("link").resolve(name), path);
      link.toFile().deleteOnExit();
      return link.toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
