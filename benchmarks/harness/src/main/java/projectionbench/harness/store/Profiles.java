package projectionbench.harness.store;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import projectionbench.harness.io.AtomicFiles;
import projectionbench.harness.io.Checksums;
import projectionbench.harness.io.UserText;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Cell;

/**
 * The {@code profiles} folder of a run. A cell's CPU profile is in the collapsed format: a line for
 * each stack, with its frames from the root and then its microseconds a call.
 */
public record Profiles(Path run) {
  public static final String FOLDER = "profiles";

  /** A cell's file or folder here, relative to the run. The checksum keeps similar names apart. */
  public static String name(Object subject, String ending) {
    String words = subject.toString().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9.]+", "-");
    return "%s/%s-%s%s"
        .formatted(
            FOLDER,
            StringUtils.strip(StringUtils.left(words, 120), "-."),
            Checksums.of(subject.toString()),
            ending);
  }

  public boolean has(Cell cell) {
    return Files.exists(file(cell));
  }

  public void write(Cell cell, Map<String, Long> microsByStack) {
    AtomicFiles.replace(file(cell), collapsed(microsByStack));
  }

  public Map<String, Long> read(Cell cell) {
    Map<String, Long> microsByStack = new TreeMap<>();
    for (String line : UserText.read(file(cell)).lines().toList()) {
      long micros = NumberUtils.toLong(StringUtils.substringAfterLast(line, ' '), -1);
      if (micros < 0) {
        throw new BadInput(file(cell) + " is damaged. Delete it, and run with --profile again");
      }
      microsByStack.put(StringUtils.substringBeforeLast(line, " "), micros);
    }
    return microsByStack;
  }

  public static String collapsed(Map<String, Long> microsByStack) {
    return microsByStack.entrySet().stream()
        .map(stack -> stack.getKey() + " " + stack.getValue() + "\n")
        .collect(joining());
  }

  private Path file(Cell cell) {
    return run.resolve(name(cell, ".collapsed"));
  }
}
