package projectionbench.workloads.jobs.jsoncleanse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import projectionbench.workloads.data.RowRandom;
import projectionbench.workloads.data.TextLines;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Sessions;

/**
 * Puts visits in a temporary folder, because a stream cannot read rows held in memory. They are
 * written as compact JSON, since Spark versions differ in the spacing they keep in a nested object.
 */
final class VisitFiles {
  private static @Nullable Path file;
  private static String contents = "";

  private VisitFiles() {}

  /** A folder of visits drawn from the packaged examples, each with its own ids and page. */
  static Path generated(int rows) {
    return folderOf(
        "rows=" + rows,
        out -> {
          List<ObjectNode> examples =
              TextLines.ofDataset("json-cleanse/visits.jsonl").stream()
                  .map(Visits::parse)
                  .collect(Collectors.toList());
          for (int row = 0; row < rows; row++) {
            RowRandom random = new RowRandom(row);
            ObjectNode visit = examples.get(random.below(examples.size()));
            visit.put("visit_id", "v" + row).put("user_id", "u" + random.below(1_000_000));
            visit
                .putObject("page")
                .put("current", "/article/" + random.below(10_000))
                .put("previous", "/article/" + random.below(10_000));
            out.accept(visit);
          }
        });
  }

  static Path copyOf(String userFile) {
    return folderOf("file=" + userFile, out -> read(userFile, out));
  }

  /** Throws a bad-input {@link Refusal} unless every line of the user's file is a visit. */
  static void validate(String userFile) {
    read(userFile, visit -> {});
  }

  private static void read(String userFile, Consumer<ObjectNode> out) {
    AtomicBoolean repairable = new AtomicBoolean();
    TextLines.forEachRecord(
        userFile,
        line -> {
          ObjectNode visit = Visits.parse(line);
          if (visit.hasNonNull("technical") || visit.hasNonNull("source")) {
            repairable.set(true);
          }
          out.accept(visit);
        });
    if (!repairable.get()) {
      throw Refusal.badInput(userFile + ": no visit has a technical or source field to repair");
    }
  }

  /** One file is kept at a time, and written again only when other contents are asked for. */
  private static Path folderOf(String wanted, Consumer<Consumer<ObjectNode>> source) {
    if (file == null) {
      file = Sessions.scratch("visits").resolve("visits.jsonl");
      file.toFile().deleteOnExit();
    }
    if (!contents.equals(wanted)) {
      contents = "";
      try (PrintWriter out = new PrintWriter(file.toFile(), "UTF-8")) {
        source.accept(out::println);
        if (out.checkError()) {
          throw new IOException("cannot write " + file);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      contents = wanted;
    }
    return Objects.requireNonNull(file.getParent());
  }
}
