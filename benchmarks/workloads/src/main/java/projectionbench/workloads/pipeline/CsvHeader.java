package projectionbench.workloads.pipeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import projectionbench.workloads.data.TextLines;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.steps.Names;

/** The header that all the files of a CSV input share. */
final class CsvHeader {
  private final TextLines lines;
  private final CsvRecord record;
  private final Names names = Names.of(Sessions.get());

  private CsvHeader(TextLines lines, CsvRecord record) {
    this.lines = lines;
    this.record = record;
  }

  /** Empty if no file has a header. Throws if two headers differ. */
  static Optional<CsvHeader> findShared(List<CsvCheck> files) {
    List<CsvHeader> headers = new ArrayList<>();
    for (CsvCheck file : files) {
      file.findHeader().ifPresent(record -> headers.add(new CsvHeader(file.lines, record)));
    }
    for (CsvHeader header : headers) {
      headers.get(0).requireSame(header);
    }
    return headers.stream().findFirst();
  }

  private void requireSame(CsvHeader other) {
    List<String> actual = other.record.fields;
    boolean same = actual.size() == record.fields.size();
    for (int index = 0; same && index < actual.size(); index++) {
      same = names.same(actual.get(index), record.fields.get(index));
    }
    if (!same) {
      throw other.lines.error(
          other.record.line,
          String.format(
              "the header is %s, but that of %s is %s",
              format(actual), lines.file, format(record.fields)));
    }
  }

  /**
   * The schema's columns in the file's order, because Spark assigns them by position. A column that
   * the schema lacks is text, under a name that the schema does not use.
   *
   * @param partitionColumns columns whose values are in the names of directories
   */
  StructType toReaderSchema(StructType schema, List<String> partitionColumns) {
    Map<String, StructField> unmatched = names.newMap();
    for (StructField field : schema.fields()) {
      unmatched.put(field.name(), field);
    }
    Set<String> declared = names.setOf(unmatched.keySet());
    List<StructField> fields = new ArrayList<>();
    for (String name : record.fields) {
      // Spark's name for a column that has none.
      String generatedName = "_c" + fields.size();
      StructField field = unmatched.remove(name.isEmpty() ? generatedName : name);
      if (field == null && declared.contains(name)) {
        throw createMismatchError(schema, "the header has " + Names.quoted(name) + " twice");
      }
      while (declared.contains(generatedName)) {
        generatedName += "_";
      }
      fields.add(
          field == null
              ? DataTypes.createStructField(generatedName, DataTypes.StringType, true)
              : field);
    }
    Set<String> partitions = names.setOf(partitionColumns);
    for (StructField field : schema.fields()) {
      if (unmatched.containsKey(field.name())) {
        if (!partitions.contains(field.name())) {
          throw createMismatchError(schema, "the header lacks " + Names.quoted(field.name()));
        }
        fields.add(field);
      }
    }
    return new StructType(fields.toArray(new StructField[0]));
  }

  private RuntimeException createMismatchError(StructType schema, String cause) {
    return lines.error(
        record.line,
        String.format(
            "%s. The header is %s, and input.schema is %s. For a file without a header, set"
                + " {header: false} in input.options",
            cause, format(record.fields), format(Arrays.asList(schema.fieldNames()))));
  }

  private static String format(List<String> columns) {
    return columns.stream().map(Names::quoted).collect(Collectors.joining(", "));
  }
}
