package projectionbench.harness.run.launch;

import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.text.StringSubstitutor;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;
import projectionbench.harness.model.BadInput;

/** Finds the JDKs of this machine. */
final class InstalledJdks {
  /** Directories whose children are JDKs. Relative ones are below the user's home. */
  private static final List<String> PARENT_DIRECTORIES =
      List.of(
          "/usr/lib/jvm",
          "/usr/lib64/jvm",
          "/usr/java",
          "/opt/java",
          "/opt/homebrew/opt",
          "/usr/local/opt",
          "/Library/Java/JavaVirtualMachines",
          "Library/Java/JavaVirtualMachines",
          ".jdks",
          ".sdkman/candidates/java",
          ".asdf/installs/java",
          ".local/share/mise/installs/java",
          ".jabba/jdk",
          ".gradle/jdks");

  private InstalledJdks() {}

  static List<Jdk> find() {
    Path userHome = Path.of(System.getProperty("user.home"));
    String toolchains = System.getProperty("maven.user.toolchains", ".m2/toolchains.xml");
    return find(
        Path.of(System.getProperty("java.home")),
        System.getenv(),
        userHome.resolve(toolchains),
        PARENT_DIRECTORIES.stream().map(userHome::resolve).toList());
  }

  /**
   * Returns the JDKs that start, in order of preference: the running one, those that the user has
   * configured, then the others from the newest version down.
   */
  static List<Jdk> find(
      Path runningHome,
      Map<String, String> environment,
      Path toolchainsFile,
      List<Path> parentDirectories) {
    Stream<String> variables =
        new TreeMap<>(environment)
            .entrySet().stream()
                .filter(variable -> variable.getKey().matches("(JAVA|JDK)\\w*_HOME\\w*"))
                .map(Map.Entry::getValue)
                .filter(value -> !value.isBlank());
    Stream<Path> configured =
        Stream.concat(variables, readToolchainHomes(toolchainsFile, environment)).map(Path::of);
    Stream<Path> discovered =
        parentDirectories.stream()
            .flatMap(parent ->
                Arrays.stream(ArrayUtils.nullToEmpty(parent.toFile().listFiles(), File[].class)))
            .map(File::toPath)
            .sorted()
            .flatMap(child -> Stream.of(child, child.resolve("Contents/Home")));
    List<Path> preferred = resolveHomes(Stream.concat(Stream.of(runningHome), configured));
    List<Path> others =
        resolveHomes(discovered).stream().filter(home -> !preferred.contains(home)).toList();
    Comparator<Jdk> byVersion = Comparator.comparing(jdk -> Version.parse(jdk.version()));
    return Stream.concat(loadAll(preferred), loadAll(others).sorted(byVersion.reversed())).toList();
  }

  /** Follows links, so that a JDK with several names is started once. */
  private static List<Path> resolveHomes(Stream<Path> directories) {
    return directories
        .<Path>mapMulti((directory, homes) -> {
          try {
            homes.accept(directory.resolve("bin/java").toRealPath().resolve("../..").normalize());
          } catch (IOException _) {
            // The directory is not a Java home.
          }
        })
        .distinct()
        .toList();
  }

  private static Stream<Jdk> loadAll(List<Path> homes) {
    return homes.stream()
        .mapMulti((home, jdks) -> {
          try {
            jdks.accept(Jdk.load(home));
          } catch (BadInput _) {
            // A damaged installation, or one for another architecture, is not a candidate.
          }
        });
  }

  private static Stream<String> readToolchainHomes(Path file, Map<String, String> environment) {
    if (!Files.isRegularFile(file)) {
      return Stream.empty();
    }
    try {
      var parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
      parser.setErrorHandler(new DefaultHandler());
      NodeList homes = parser.parse(file.toFile()).getElementsByTagName("jdkHome");
      return IntStream.range(0, homes.getLength())
          .mapToObj(index -> homes.item(index).getTextContent().strip())
          .map(home -> StringSubstitutor.replace(home, environment, "${env.", "}"));
    } catch (IOException | SAXException | ParserConfigurationException e) {
      throw new BadInput("cannot read " + file + ": " + e.getMessage(), e);
    }
  }
}
