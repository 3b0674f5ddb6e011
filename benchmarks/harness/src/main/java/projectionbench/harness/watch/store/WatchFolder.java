package projectionbench.harness.watch.store;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;
import projectionbench.harness.io.AtomicFiles;
import projectionbench.harness.model.BadInput;
import tools.jackson.core.JacksonException;

/** The folder of a watched job: a record for each driver, and how the command ended. */
public record WatchFolder(Path path) {
  /** Of the command, only the program's name is kept, because its arguments may hold secrets. */
  public record Outcome(String program, long start, long end, int exitStatus) {}

  private static final String OUTCOME = "watch.json";

  /** Refuses a folder that holds anything, since two jobs' records would be added up. */
  public static WatchFolder create(Path path) {
    try {
      if (Files.exists(path) && !(Files.isDirectory(path) && PathUtils.isEmptyDirectory(path))) {
        throw new BadInput(path + " is not an empty folder. Choose another --out");
      }
      return new WatchFolder(Files.createDirectories(path));
    } catch (IOException e) {
      throw AtomicFiles.cannotWrite(path, e);
    }
  }

  public static boolean isOne(Path path) {
    return Files.isDirectory(path)
        && (Files.exists(path.resolve(OUTCOME)) || !new WatchFolder(path).files().isEmpty());
  }

  public List<Recording> recordings() {
    return files().stream().map(RecordFile::read).flatMap(Optional::stream).toList();
  }

  public boolean isComplete() {
    return files().stream().allMatch(RecordFile::isComplete);
  }

  /** Empty if the recorder was attached by a setting, and not by {@code watch}. */
  public Optional<Outcome> outcome() {
    Path file = path.resolve(OUTCOME);
    try {
      return Files.exists(file)
          ? Optional.of(RecordFile.JSON.readValue(file.toFile(), Outcome.class))
          : Optional.empty();
    } catch (JacksonException e) {
      throw new BadInput(file + " is damaged", e);
    }
  }

  public void save(Outcome outcome) {
    AtomicFiles.replace(path.resolve(OUTCOME), RecordFile.JSON.valueToTree(outcome) + "\n");
  }

  private List<Path> files() {
    try (DirectoryStream<Path> found = Files.newDirectoryStream(path, "driver-*.jsonl")) {
      List<Path> files = new ArrayList<>();
      found.forEach(files::add);
      return files.stream().sorted().toList();
    } catch (IOException e) {
      throw new BadInput("cannot read " + path + ": " + e.getMessage(), e);
    }
  }
}
