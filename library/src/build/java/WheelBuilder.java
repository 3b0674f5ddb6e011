import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.LocalDateTime;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Packs the Python package and the library's jar into a wheel, so that the build needs no Python.
 *
 * <p>Usage: {@code java WheelBuilder.java PROJECT_ROOT JAR VERSION OUTPUT_DIRECTORY}
 */
final class WheelBuilder {
  private static final String PACKAGE = "projectionbench";
  private static final String TAG = "py3-none-any";

  /** A fixed time makes the wheel reproducible. */
  private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  private WheelBuilder() {}

  public static void main(String[] arguments) throws IOException, NoSuchAlgorithmException {
    Path projectRoot = Path.of(arguments[0]);
    Path jar = Path.of(arguments[1]);
    String version = arguments[2];
    String distribution = PACKAGE + "-" + version;
    String metadataDirectory = distribution + ".dist-info/";

    Map<String, byte[]> entries = readPackage(projectRoot.resolve("library/python/" + PACKAGE));
    entries.put(PACKAGE + "/jars/" + jar.getFileName(), Files.readAllBytes(jar));
    entries.put(metadataDirectory + "LICENSE", Files.readAllBytes(projectRoot.resolve("LICENSE")));
    // PySpark is not a dependency, because clusters provide their own.
    entries.put(
        metadataDirectory + "METADATA",
        """
        Metadata-Version: 2.1
        Name: %s
        Version: %s
        Summary: Faster chains of withColumn, and faster pivots, for PySpark.
        License: Apache-2.0
        Requires-Python: >=3.7
        """
            .formatted(PACKAGE, version)
            .getBytes(UTF_8));
    entries.put(
        metadataDirectory + "WHEEL",
        """
        Wheel-Version: 1.0
        Generator: projection-bench
        Root-Is-Purelib: true
        Tag: %s
        """
            .formatted(TAG)
            .getBytes(UTF_8));
    String recordPath = metadataDirectory + "RECORD";
    entries.put(recordPath, (formatRecord(entries) + recordPath + ",,\n").getBytes(UTF_8));
    writeArchive(entries, Path.of(arguments[3], distribution + "-" + TAG + ".whl"));
  }

  private static Map<String, byte[]> readPackage(Path directory) throws IOException {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.sorted().toList()) {
        String name = file.getFileName().toString();
        if (name.matches(".*\\.pyi?|py\\.typed")) {
          entries.put(PACKAGE + "/" + name, Files.readAllBytes(file));
        }
      }
    }
    return entries;
  }

  private static String formatRecord(Map<String, byte[]> entries) throws NoSuchAlgorithmException {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    Base64.Encoder encoder = Base64.getUrlEncoder().withoutPadding();
    StringBuilder record = new StringBuilder();
    entries.forEach((path, content) -> {
      String hash = encoder.encodeToString(digest.digest(content));
      record.append(path + ",sha256=" + hash + "," + content.length + "\n");
    });
    return record.toString();
  }

  private static void writeArchive(Map<String, byte[]> entries, Path file) throws IOException {
    try (ZipOutputStream archive = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        ZipEntry header = new ZipEntry(entry.getKey());
        header.setTimeLocal(ENTRY_TIME);
        archive.putNextEntry(header);
        archive.write(entry.getValue());
      }
    }
  }
}
