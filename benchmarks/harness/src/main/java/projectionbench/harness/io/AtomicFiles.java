package projectionbench.harness.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** Writes files so that a kill or a full disk leaves the old content, never half of the new. */
public final class AtomicFiles {
  private AtomicFiles() {}

  public static void replace(Path file, String text) {
    replace(file, text.getBytes(UTF_8));
  }

  public static void replace(Path file, byte[] content) {
    Path partial = file.resolveSibling("." + file.getFileName() + ".partial");
    try {
      FileUtils.writeByteArrayToFile(partial.toFile(), content);
      Files.move(partial, file, ATOMIC_MOVE);
    } catch (IOException e) {
      FileUtils.deleteQuietly(partial.toFile());
      throw cannotWrite(file, e);
    }
  }

  public static UncheckedIOException cannotWrite(Path file, IOException cause) {
    return new UncheckedIOException("cannot write " + file + ": " + cause.getMessage(), cause);
  }
}
