package projectionbench.harness.run.launch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import projectionbench.harness.model.BadInput;

/**
 * A Java installation.
 *
 * @param version its {@code java.version}, which a run stores
 */
record Jdk(Path home, String version) {
  private static final Pattern VERSION = Pattern.compile("version \"(\\d[^\"]*)\"");

  /** Starts the JVM to read its version, because some builds have no {@code release} file. */
  static Jdk load(Path home) {
    Path java = getExecutable(home);
    try {
      String output = ProcessResult.run(java.toString(), List.of("-version")).output();
      Matcher version = VERSION.matcher(output);
      if (!version.find()) {
        throw new BadInput(
            "cannot parse the output of `%s -version`: %s".formatted(java, output.strip()));
      }
      return new Jdk(home, version.group(1));
    } catch (IOException e) {
      throw new BadInput(home + " is not a Java home: it has no bin/java", e);
    }
  }

  Path getExecutable() {
    return getExecutable(home);
  }

  private static Path getExecutable(Path home) {
    return home.resolve("bin").resolve("java");
  }

  /** 8 for {@code 1.8.0_472}, and 17 for {@code 17.0.20}. */
  int getMajorVersion() {
    return Integer.parseInt(version.replaceFirst("^(?:1\\.)?(\\d+).*", "$1"));
  }
}
