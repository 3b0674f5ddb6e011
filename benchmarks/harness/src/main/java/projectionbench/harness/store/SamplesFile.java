package projectionbench.harness.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import projectionbench.harness.io.AtomicFiles;
import projectionbench.harness.io.Csv;
import projectionbench.harness.io.UserText;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Plan;

/** Reads and writes {@code samples.csv}. An observation is in it whole, or does not count. */
final class SamplesFile {
  private static final CSVFormat FORMAT =
      CSVFormat.DEFAULT
          .builder()
          .setHeader()
          .setAllowMissingColumnNames(true)
          .setTrim(true)
          .setLenientEof(true)
          .get();

  private record Key(Cell cell, int round) {}

  private record Group(long firstLine, int expected, SortedMap<Integer, Observation> calls) {}

  private SamplesFile() {}

  static void write(Path file, List<Observation> observations) {
    String rows = observations.stream().map(SampleRows::text).collect(joining());
    AtomicFiles.replace(file, Csv.row(SampleRows.HEADER) + rows);
  }

  static boolean isOnlyAHeader(Path file) {
    return file.toFile().length() == Csv.row(SampleRows.HEADER).length();
  }

  static void append(Path file, Observation observation) {
    try {
      Files.writeString(file, SampleRows.text(observation), UTF_8, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw AtomicFiles.cannotWrite(file, e);
    }
  }

  static List<Observation> read(Path file, Plan plan) {
    String text = UserText.read(file);
    List<String> lines = text.lines().toList();
    boolean lastLineMayBeTorn = !text.endsWith("\n") && !text.endsWith("\r");
    Set<Cell> planned = new HashSet<>(plan.cells());
    Map<Key, Group> groups = new LinkedHashMap<>();
    long line = findNextLine(lines, 0);
    try (CSVParser parser = CSVParser.parse(text, FORMAT)) {
      requireHeader(file, line, parser.getHeaderNames());
      line = findNextLine(lines, parser.getCurrentLineNumber());
      for (CSVRecord row : parser) {
        try {
          if (!row.stream().allMatch(String::isEmpty)) {
            requireWholeRow(
                row, parser.getHeaderNames().size(), parser.getCurrentLineNumber() > line);
            add(row, line, planned, groups);
          }
        } catch (IllegalArgumentException e) {
          if (line < lines.size() || !lastLineMayBeTorn) {
            throw createDamageError(file, line, String.valueOf(e.getMessage()));
          }
        }
        line = findNextLine(lines, parser.getCurrentLineNumber());
      }
    } catch (IOException | UncheckedIOException e) {
      // The text is in memory, so this is the parser's only error.
      throw createDamageError(file, line, "a quoted field is not followed by a comma");
    }
    return whole(file, groups);
  }

  /** Returns the number, from 1, of the first line after {@code line} that is not empty. */
  private static long findNextLine(List<String> lines, long line) {
    int index = (int) line;
    while (index < lines.size() && lines.get(index).isEmpty()) {
      index++;
    }
    return index + 1L;
  }

  private static void requireHeader(Path file, long line, List<String> header) {
    for (String column : SampleRows.HEADER) {
      int count = Collections.frequency(header, column);
      if (count > 1) {
        throw createDamageError(
            file, line, "the header has the column " + column + " " + count + " times");
      } else if (count == 0 && SampleRows.REQUIRED.contains(column)) {
        throw createDamageError(
            file,
            line,
            "the header lacks the column "
                + column
                + ". It must be the first line, with fields split by commas");
      }
    }
  }

  private static void requireWholeRow(CSVRecord row, int headerSize, boolean spansLines) {
    if (row.size() < headerSize) {
      throw new IllegalArgumentException(
          spansLines
              ? "a quote is not closed"
              : "it has %s of the header's %s fields".formatted(row.size(), headerSize));
    }
  }

  private static void add(CSVRecord row, long line, Set<Cell> planned, Map<Key, Group> groups) {
    Observation call = SampleRows.parse(row);
    if (!planned.contains(call.cell())) {
      throw new IllegalArgumentException(call.cell() + " is not a cell of this run");
    }
    int expected = SampleRows.parseInteger(row, "iterations");
    Group group =
        groups.computeIfAbsent(
            new Key(call.cell(), call.round()), key -> new Group(line, expected, new TreeMap<>()));
    if (group.calls().put(SampleRows.parseInteger(row, "iteration"), call) != null) {
      throw new IllegalArgumentException("it repeats an earlier row");
    }
  }

  /** Only the last observation can have been cut short by a kill. It will be measured again. */
  private static List<Observation> whole(Path file, Map<Key, Group> groups) {
    List<Observation> observations = new ArrayList<>();
    for (var entry : groups.entrySet()) {
      SortedMap<Integer, Observation> calls = entry.getValue().calls();
      Observation first = calls.values().iterator().next();
      if (calls.size() == entry.getValue().expected()) {
        observations.add(
            new Observation(
                first.cell(),
                first.round(),
                first.status(),
                first.message(),
                calls.values().stream().flatMap(call -> call.timings().stream()).toList(),
                first.ruleMillis(),
                first.warm(),
                first.facts()));
      } else if (observations.size() < groups.size() - 1) {
        throw createDamageError(
            file,
            entry.getValue().firstLine(),
            "rows are missing from fork %s of %s, or added: iterations is %s, and it has %s"
                .formatted(first.round(), first.cell(), entry.getValue().expected(), calls.size()));
      }
    }
    return observations;
  }

  private static BadInput createDamageError(Path file, long line, String cause) {
    return new BadInput(file + " is damaged at line " + line + ": " + cause);
  }
}
