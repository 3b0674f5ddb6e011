package projectionbench.workloads.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import projectionbench.workloads.data.SparkPaths;
import projectionbench.workloads.data.TextLines;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.shim.SparkVersion;
import projectionbench.workloads.steps.Names;

/** A pipeline's file or folder, with its text checked and the options that Spark needs for it. */
final class InputFile {
  private static final String ENCODING_ADVICE =
      "State the file's encoding in input.options, such as {encoding: windows-1252} or"
          + " {encoding: UTF-16}";

  final String path;
  final String format;
  final ReaderOptions stated;

  private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private String sparkPath;
  private Optional<CsvHeader> header = Optional.empty();
  private int skippedBlankRowCount;

  /** Reads all the text once, and throws {@link Refusal#badInput} at its first fault. */
  InputFile(String path, String format, ReaderOptions stated, boolean infersTypes) {
    this.path = path;
    this.format = format;
    this.stated = stated;
    sparkPath = SparkPaths.literal(path);
    options.putAll(stated.all);
    options.put("mode", "FAILFAST");
    if (stated.skipRows() > 0 && !format.equals("csv")) {
      throw Refusal.badInput("input.options: skipRows is for CSV files only");
    }
    if (!stated.encoding().equals(UTF_8)) {
      // Without this, Spark 4 refuses all but seven encodings.
      Sessions.get().conf().set("spark.sql.legacy.javaCharsets", true);
    }
    if (format.equals("csv")) {
      prepareCsv(infersTypes);
    } else if (format.equals("json")) {
      prepareJson();
    }
  }

  /** Without a schema, Spark infers one. */
  Dataset<Row> read(@Nullable StructType schema) {
    DataFrameReader reader = Sessions.get().read().format(format);
    reader.option("inferSchema", schema == null);
    // Spark's own check of a header fails for a column without a name.
    reader.option("enforceSchema", header.isPresent() || (schema == null && !isDirectory()));
    reader.options(options);
    if (schema == null) {
      return reader.load(sparkPath);
    }
    if (!header.isPresent()) {
      return reader.schema(schema).load(sparkPath);
    }
    StructType inFileOrder = header.get().toReaderSchema(schema, findPartitionColumns());
    Dataset<Row> frame = reader.schema(inFileOrder).load(sparkPath);
    return inFileOrder.equals(schema)
        ? frame
        : frame.select(
            Arrays.stream(schema.fieldNames()).map(Names::column).toArray(Column[]::new));
  }

  int getSkippedBlankRowCount() {
    return skippedBlankRowCount;
  }

  private void prepareCsv(boolean infersTypes) {
    options.putIfAbsent("header", "true");
    // RFC 4180 doubles a quote, where Spark expects a backslash before it.
    options.putIfAbsent("escape", String.valueOf(stated.character("quote", '"')));
    // Spark cannot share a multiLine file between tasks, so it is set only where it is needed.
    boolean multiLine = stated.flag("multiLine", false) || hasWideLineBreaks(stated.encoding());
    List<CsvCheck> checks =
        parts().stream()
            .map(part -> CsvCheck.run(lines(part), stated, infersTypes))
            .collect(Collectors.toList());
    multiLine |= checks.stream().anyMatch(CsvCheck::hasLineBreaksInFields);
    options.put("multiLine", String.valueOf(multiLine));
    if (!stated.flag("enforceSchema", false)) {
      header = CsvHeader.findShared(checks);
    }
    Set<Long> blankLines = new HashSet<>();
    for (CsvCheck check : checks) {
      if (!check.blankLines.isEmpty() && !canCopy()) {
        throw check.lines.error(
            check.blankLines.first(),
            "the row holds only separators. Delete such rows, or set {skipBlankRows: false} in"
                + " input.options to read them as rows of nulls");
      }
      blankLines.addAll(check.blankLines);
    }
    skippedBlankRowCount = blankLines.size();
    // Before 3.0, multiLine ignores the encoding and keeps the CR of a CRLF.
    if (stated.skipRows() > 0
        || !blankLines.isEmpty()
        || (multiLine && !SparkVersion.isAtLeast(3, 0))) {
      sparkPath = plainCopy(blankLines).toString();
      options.put("encoding", UTF_8.name());
    }
  }

  private void prepareJson() {
    boolean multiLine = stated.flag("multiLine", false);
    parts().forEach(part -> JsonCheck.check(lines(part), multiLine));
    if (!stated.encoding().equals(UTF_8)) {
      Sessions.require(2, 4, "A JSON file that is not UTF-8");
      if (!multiLine) {
        options.putIfAbsent("lineSep", "\n");
      }
    }
  }

  /** Spark finds the end of a line by one byte, unless it reads the file as multiLine. */
  private static boolean hasWideLineBreaks(Charset encoding) {
    return "\n".getBytes(encoding).length > 1;
  }

  /** The file itself, or those in the folder that Spark will read. */
  private List<Path> parts() {
    if (!isDirectory()) {
      return Collections.singletonList(Paths.get(path));
    }
    return Arrays.stream(Sessions.get().read().options(options).text(sparkPath).inputFiles())
        .map(uri -> Paths.get(URI.create(uri)))
        .collect(Collectors.toList());
  }

  private List<String> findPartitionColumns() {
    if (!isDirectory()) {
      return Collections.emptyList();
    }
    // The text source has one column of its own, before those of the partitions.
    List<String> columns =
        Arrays.asList(Sessions.get().read().options(options).text(sparkPath).columns());
    return columns.subList(1, columns.size());
  }

  private boolean isDirectory() {
    return Files.isDirectory(Paths.get(path));
  }

  private boolean canCopy() {
    return !isDirectory() && Sessions.get().sparkContext().isLocal();
  }

  private TextLines lines(Path part) {
    return new TextLines(part, stated.encoding(), ENCODING_ADVICE);
  }

  /** A temporary copy in UTF-8, with LF line ends and without the skipped rows. */
  private Path plainCopy(Set<Long> blankLines) {
    if (!canCopy()) {
      throw Refusal.badInput(
          "input.path must be one file, on a local Spark, to use skipRows or, before Spark 3.0,"
              + " UTF-16 or line breaks inside fields");
    }
    Path copy = Sessions.scratch("input").resolve("input.csv");
    copy.toFile().deleteOnExit();
    int skipped = stated.skipRows();
    try (PrintWriter out = new PrintWriter(copy.toFile(), UTF_8.name())) {
      lines(Paths.get(path))
          .forEach((line, number) ->
              out.print(number > skipped && !blankLines.contains(number) ? line + "\n" : ""));
      if (out.checkError()) {
        throw new IOException("cannot write " + copy);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return copy;
  }
}
