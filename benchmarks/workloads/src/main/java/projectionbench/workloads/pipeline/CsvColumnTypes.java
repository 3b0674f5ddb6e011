package projectionbench.workloads.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tracks which columns of a CSV file hold text, and which hold numbers, dates or booleans. */
final class CsvColumnTypes {
  private static final Pattern TYPED_VALUE =
      Pattern.compile(
          "(?i)[-+]?(\\d++\\.?\\d*+|\\.\\d++)(e[-+]?\\d++)?|true|false"
              + "|\\d{4}-\\d\\d-\\d\\d([ T]\\d[-+:.\\dZ]*+)?");

  private final String nullValue;
  private final List<Column> columns = new ArrayList<>();

  /** A field that has spaces around it. */
  static final class PaddedValue {
    final long line;
    final String text;

    PaddedValue(long line, String text) {
      this.line = line;
      this.text = text;
    }
  }

  /** A line number is 0 until such a value is seen. */
  private static final class Column {
    long firstTypedLine;
    long lastTextLine;
    @Nullable PaddedValue firstLeadingSpace;
    @Nullable PaddedValue firstTrailingSpace;
  }

  CsvColumnTypes(ReaderOptions options) {
    nullValue = options.find("nullValue").orElse("");
  }

  void addRecord(CsvRecord record) {
    while (columns.size() < record.fields.size()) {
      columns.add(new Column());
    }
    for (int index = 0; index < record.fields.size(); index++) {
      String field = record.fields.get(index);
      Column column = columns.get(index);
      if (isText(field)) {
        column.lastTextLine = record.line;
        continue;
      }
      if (column.firstTypedLine == 0 && !isNull(field)) {
        column.firstTypedLine = record.line;
      }
      if (column.firstLeadingSpace == null && CsvPadding.hasLeadingSpace(field)) {
        column.firstLeadingSpace = new PaddedValue(record.line, field);
      }
      if (column.firstTrailingSpace == null && CsvPadding.hasTrailingSpace(field)) {
        column.firstTrailingSpace = new PaddedValue(record.line, field);
      }
    }
  }

  /** Whether the record is all text, and some column has typed values below it only. */
  boolean looksLikeHeader(CsvRecord record) {
    return record.fields.stream().allMatch(this::isText)
        && columns.stream()
            .anyMatch(column ->
                column.lastTextLine == record.line && column.firstTypedLine > record.line);
  }

  /** Values whose spaces change the type that Spark infers for their column. */
  Stream<PaddedValue> findPaddedValues() {
    return columns.stream()
        .filter(column -> column.lastTextLine == 0 && column.firstTypedLine > 0)
        .flatMap(column -> Stream.of(column.firstLeadingSpace, column.firstTrailingSpace))
        .filter(value -> value != null);
  }

  private boolean isText(String field) {
    return !isNull(field) && !TYPED_VALUE.matcher(field.trim()).matches();
  }

  private boolean isNull(String field) {
    return field.trim().isEmpty() || field.trim().equals(nullValue);
  }
}
