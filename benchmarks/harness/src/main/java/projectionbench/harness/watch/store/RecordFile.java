package projectionbench.harness.watch.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.LineIterator;
import org.apache.commons.io.input.ReversedLinesFileReader;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.watch.store.Recording.Action;
import projectionbench.harness.watch.store.Recording.Driver;
import projectionbench.harness.watch.store.Recording.Phase;
import projectionbench.harness.watch.store.Recording.Status;
import projectionbench.harness.watch.store.Recording.Step;
import projectionbench.harness.watch.store.Recording.Tasks;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;

/** Reads one driver's file, which has a JSON object on each line. */
final class RecordFile {
  static final ObjectMapper JSON =
      JsonMapper.builderWithJackson2Defaults()
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .changeDefaultNullHandling(_ -> JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY))
          .build();

  private static final int FORMAT = 1;

  private final List<Phase> phases = new ArrayList<>();
  private final Map<Long, Step> steps = new HashMap<>();
  private final List<Action> actions = new ArrayList<>();
  private final List<Tasks> tasks = new ArrayList<>();
  private @Nullable Driver driver;
  private Status status = new Status(0, false, 0, 0, 0, 0, "");

  private RecordFile() {}

  /** Empty if the driver was killed before it finished its first line. */
  static Optional<Recording> read(Path file) {
    RecordFile read = new RecordFile();
    try (LineIterator lines = FileUtils.lineIterator(file.toFile(), UTF_8.name())) {
      for (int number = 1; lines.hasNext(); number++) {
        try {
          read.add(JSON.readTree(lines.next()));
        } catch (JacksonException e) {
          // A killed driver may leave half of its last line.
          if (lines.hasNext()) {
            throw new BadInput(file + " is damaged at line " + number, e);
          }
        }
        if (read.driver != null && read.driver.format() != FORMAT) {
          throw new BadInput(file + " is from another version of projection-bench's recorder");
        }
      }
    } catch (IOException e) {
      throw new BadInput("cannot read " + file + ": " + e.getMessage(), e);
    }
    return Optional.ofNullable(read.driver)
        .map(it ->
            new Recording(it, read.phases, read.steps, read.actions, read.tasks, read.status));
  }

  /** Whether the driver has written its last report. */
  static boolean isComplete(Path file) {
    try (var lines = ReversedLinesFileReader.builder().setPath(file).setCharset(UTF_8).get()) {
      String last = lines.readLine();
      return last != null && JSON.readTree(last).path("exited").asBoolean();
    } catch (IOException | JacksonException stillWriting) {
      return false;
    }
  }

  private void add(JsonNode event) {
    switch (event.path("type").asString()) {
      case "driver" -> driver = JSON.treeToValue(event, Driver.class);
      case Phase.ANALYSIS, Phase.OPTIMIZATION, Phase.PLANNING ->
          phases.add(JSON.treeToValue(event, Phase.class));
      case "step" -> steps.put(event.path("id").asLong(), JSON.treeToValue(event, Step.class));
      case "action" -> actions.add(JSON.treeToValue(event, Action.class));
      case "tasks" -> tasks.add(JSON.treeToValue(event, Tasks.class));
      case "status" -> status = JSON.treeToValue(event, Status.class);
      default -> {}
    }
  }
}
