package projectionbench.harness.run.profile;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordingFile;
import projectionbench.harness.io.AtomicFiles;

/** Removes the private events from the JFR recordings that a JMH profiler wrote. */
final class FlightRecordings {
  /** Events that quote variables, settings, command lines, paths, addresses or error messages. */
  private static final Pattern PRIVATE_EVENT =
      Pattern.compile(
          "jdk\\.(Initial\\w+|(JVM|OS)Information|SystemProcess|ProcessStart|StringFlag\\w*"
              + "|ActiveRecording|NativeLibrary\\w*|(Java|Native)Agent|File\\w+|Socket\\w+"
              + "|Java(Exception|Error)Throw|ThreadDump)");

  private FlightRecordings() {}

  /** Scrubs each recording below {@code directory}, and deletes any that cannot be read. */
  static void scrubAll(Path directory, Consumer<String> warningLog) {
    if (!Files.isDirectory(directory)) {
      return;
    }
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(it -> it.toString().endsWith(".jfr")).toList()) {
        scrub(file, warningLog);
      }
    } catch (IOException e) {
      throw AtomicFiles.cannotWrite(directory, e);
    }
  }

  private static void scrub(Path file, Consumer<String> warningLog) throws IOException {
    Path scrubbed = file.resolveSibling("scrubbed-" + file.getFileName());
    try (RecordingFile recording = new RecordingFile(file)) {
      recording.write(
          scrubbed, event -> !PRIVATE_EVENT.matcher(event.getEventType().getName()).matches());
    } catch (IOException e) {
      Files.deleteIfExists(scrubbed);
      Files.delete(file);
      warningLog.accept("warning: deleted " + file + ", which cannot be redacted: " + e);
      return;
    }
    Files.move(scrubbed, file, REPLACE_EXISTING);
  }
}
