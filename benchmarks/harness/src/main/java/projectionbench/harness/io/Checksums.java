package projectionbench.harness.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import projectionbench.harness.model.BadInput;

/** Short fingerprints that tell whether a resumed run still has the same inputs. */
public final class Checksums {
  private Checksums() {}

  /** The content of a file, or of every file in a folder. */
  public static String of(Path root) {
    var sum = new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32());
    try (Stream<Path> tree = Files.walk(root.toRealPath())) {
      for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
        try (InputStream content = Files.newInputStream(file)) {
          content.transferTo(sum);
        }
      }
    } catch (IOException e) {
      throw new BadInput("cannot read " + root + ": " + e.getMessage(), e);
    }
    return "%08x".formatted(sum.getChecksum().getValue());
  }

  public static String of(String text) {
    CRC32 sum = new CRC32();
    sum.update(text.getBytes(UTF_8));
    return "%08x".formatted(sum.getValue());
  }
}
