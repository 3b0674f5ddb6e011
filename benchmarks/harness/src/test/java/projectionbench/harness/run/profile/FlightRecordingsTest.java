package projectionbench.harness.run.profile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightRecordingsTest {
  @TempDir Path directory;

  private final List<String> warnings = new ArrayList<>();

  @Test
  void removesEnvironmentVariablesAndKeepsMeasurements() throws IOException {
    Path file = directory.resolve("profile.jfr");
    try (Recording recording = new Recording()) {
      recording.enable("jdk.InitialEnvironmentVariable");
      recording.enable("jdk.GCHeapConfiguration");
      recording.start();
      recording.stop();
      recording.dump(file);
    }
    assertThat(file).content(ISO_8859_1).contains(System.getenv("PATH"));

    FlightRecordings.scrubAll(directory, warnings::add);

    assertThat(file).content(ISO_8859_1).doesNotContain(System.getenv("PATH"));
    assertThat(RecordingFile.readAllEvents(file))
        .extracting(event -> event.getEventType().getName())
        .containsOnly("jdk.GCHeapConfiguration");
    assertThat(warnings).isEmpty();
  }

  @Test
  void deletesUnreadableRecording() throws IOException {
    Files.writeString(directory.resolve("profile.jfr"), "truncated");

    FlightRecordings.scrubAll(directory, warnings::add);

    assertThat(directory).isEmptyDirectory();
    assertThat(warnings).singleElement().asString().contains("profile.jfr", "cannot be redacted");
  }
}
