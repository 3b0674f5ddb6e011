package projectionbench.workloads.pipeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.protocol.PipelineSpec;
import projectionbench.workloads.protocol.Switches;
import projectionbench.workloads.steps.Names;

/** The frame that a user's pipeline starts from: generated, or read from their file. */
public final class PipelineInput {
  private static final int MAX_DESCRIBED_COLUMNS = 100;

  private final PipelineSpec.Input spec;
  private @Nullable InputFile file;

  public PipelineInput(PipelineSpec.Input spec) {
    this.spec = spec;
  }

  /** {@code key} tells this pipeline from others. {@code rows} counts only for generated input. */
  public Dataset<Row> load(String key, int rows) {
    String path = spec.path;
    if (path == null) {
      StructType schema = schema();
      return Inputs.generated(key, schema, rows, row -> RandomRows.row(schema, row));
    }
    if (spec.schema == null && Boolean.getBoolean(Switches.COLD)) {
      throw Refusal.badInput(
          "a cold run needs input.schema, because inferring one runs a Spark job");
    }
    return Inputs.held(key, () -> file(path).read(spec.schema == null ? null : schema()));
  }

  /** Loads the input, and throws {@link Refusal#badInput} if it is not what the pipeline says. */
  public Dataset<Row> validated(String key, List<PipelineSpec.Step> steps) {
    String path = spec.path;
    if (path == null) {
      StructType schema = schema();
      // A type that cannot be generated fails only for a value that is not null, so try ten rows.
      IntStream.range(0, 10).forEach(row -> RandomRows.row(schema, row));
      return load(key, 1);
    }
    try {
      if (spec.schema != null) {
        SpreadsheetDates.checkDeclared(file(path), schema());
      }
      // The frame may be held already, but describe() needs the file's check.
      InputFile checked = file(path);
      Dataset<Row> frame = load(key, 1);
      if (frame.columns().length == 0 || frame.javaRDD().count() == 0) {
        throw Refusal.badInput("input.path: " + path + " holds no rows");
      }
      if (spec.schema == null) {
        SpreadsheetDates.checkInferred(checked, frame, steps);
      } else if (!"csv".equals(spec.format)) {
        requireColumns(frame, path);
      }
      return frame;
    } catch (Refusal refusal) {
      throw refusal;
    } catch (Exception e) {
      throw Refusal.badInput(
          "cannot read " + path + " as " + spec.format + ": " + SparkErrors.ofCauses(e));
    }
  }

  /** What the user should know of how a validated file was read into {@code frame}. */
  public List<String> describe(Dataset<Row> frame) {
    List<String> notes = new ArrayList<>();
    if (spec.path != null && spec.schema == null) {
      StructField[] fields = frame.schema().fields();
      String shown =
          Arrays.stream(fields)
              .limit(MAX_DESCRIBED_COLUMNS)
              .map(field -> Names.quoted(field.name()) + " " + field.dataType().catalogString())
              .collect(Collectors.joining(", "));
      int omitted = fields.length - MAX_DESCRIBED_COLUMNS;
      notes.add(
          "the inferred schema is "
              + shown
              + (omitted > 0 ? ", and " + omitted + " more columns" : ""));
    }
    if (file != null && file.getSkippedBlankRowCount() > 0) {
      notes.add(
          "rows that hold only separators were skipped: "
              + file.getSkippedBlankRowCount()
              + ". Set {skipBlankRows: false} in input.options to read them as rows of nulls");
    }
    return notes;
  }

  /** Spark fills a column that the file lacks with nulls. */
  private void requireColumns(Dataset<Row> frame, String path) {
    Set<String> present = Names.of(frame).setOf(Arrays.asList(file(path).read(null).columns()));
    for (String column : frame.columns()) {
      if (!present.contains(column)) {
        throw Refusal.badInput("input.schema: " + path + " has no column " + Names.quoted(column));
      }
    }
  }

  private InputFile file(String path) {
    if (file == null) {
      file =
          new InputFile(
              path,
              String.valueOf(spec.format),
              new ReaderOptions(spec.options),
              spec.schema == null);
    }
    return file;
  }

  private StructType schema() {
    StructType schema;
    try {
      // Spark allows char and varchar in tables only, and reads them as strings.
      String json = StructType.fromDDL(spec.schema).json();
      schema =
          (StructType) DataType.fromJson(json.replaceAll("\"(var)?char\\(\\d+\\)\"", "\"string\""));
    } catch (Exception e) {
      throw Refusal.badInput("input.schema: " + SparkErrors.of(e));
    }
    if (!Names.of(Sessions.get()).areDistinct(Arrays.asList(schema.fieldNames()))) {
      throw Refusal.badInput("input.schema: two columns share a name");
    }
    return schema;
  }
}
