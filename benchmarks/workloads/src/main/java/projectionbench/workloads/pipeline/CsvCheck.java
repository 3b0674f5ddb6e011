package projectionbench.workloads.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import projectionbench.workloads.data.TextLines;

/** Finds the faults of a CSV file that Spark would pass, or would report without their line. */
final class CsvCheck {
  /** A wider record further down than this is a fault of its own, and not the real header. */
  private static final int MAX_TITLE_RECORDS = 10;

  final TextLines lines;

  /** Lines that hold only separators, which is how a spreadsheet saves an empty row. */
  final NavigableSet<Long> blankLines = new TreeSet<>();

  private final ReaderOptions options;
  private final boolean infersTypes;
  private final boolean skipsBlankRows;
  private final CsvColumnTypes types;
  private final List<CsvRecord> topRecords = new ArrayList<>();
  private boolean lineBreaksInFields;

  private CsvCheck(TextLines lines, ReaderOptions options, boolean infersTypes) {
    this.lines = lines;
    this.options = options;
    this.infersTypes = infersTypes;
    skipsBlankRows = options.flag("skipBlankRows", true);
    types = new CsvColumnTypes(options);
  }

  /** Reads the whole file, and throws a bad-input refusal at its first fault. */
  static CsvCheck run(TextLines lines, ReaderOptions options, boolean infersTypes) {
    CsvCheck check = new CsvCheck(lines, options, infersTypes);
    if (!options.find("lineSep").orElse("\n").matches("[\r\n]+")) {
      // Records are not lines, so only the encoding can be checked.
      lines.forEach((line, number) -> {});
      return check;
    }
    check.lineBreaksInFields = CsvRecords.scan(lines, options, check::acceptRecord);
    if (check.topRecords.size() <= MAX_TITLE_RECORDS) {
      check.checkTopRecords();
    }
    check.checkTypes();
    return check;
  }

  boolean hasLineBreaksInFields() {
    return lineBreaksInFields;
  }

  /** Empty if the file has no header, or no record that could be checked. */
  Optional<CsvRecord> findHeader() {
    return topRecords.stream().findFirst().filter(first -> options.flag("header", true));
  }

  private void acceptRecord(CsvRecord record) {
    if (skipsBlankRows && record.fields.size() > 1 && isBlank(record)) {
      blankLines.add(record.line);
      return;
    }
    if (infersTypes && !(topRecords.isEmpty() && options.flag("header", true))) {
      types.addRecord(record);
    }
    if (topRecords.size() > MAX_TITLE_RECORDS) {
      requireWidth(record, "");
      return;
    }
    topRecords.add(record);
    if (topRecords.size() > MAX_TITLE_RECORDS) {
      checkTopRecords();
    }
  }

  private static boolean isBlank(CsvRecord record) {
    return record.fields.stream().allMatch(String::isEmpty);
  }

  private void checkTopRecords() {
    findPossibleTitle().ifPresent(this::requireNamedColumns);
    for (CsvRecord record : topRecords) {
      boolean wider = record.fields.size() > topRecords.get(0).fields.size();
      requireWidth(
          record,
          wider
              ? ". If this is the header, below a title, set {skipRows: "
                  + (record.line - 1)
                  + "} in input.options. Otherwise, quote each value that holds the separator"
              : "");
    }
    findHeader().ifPresent(header -> CsvPadding.checkHeader(lines, options, header));
  }

  /** A stated {@code skipRows}, even 0, says where the header is. */
  private Optional<CsvRecord> findPossibleTitle() {
    return findHeader().filter(header -> !options.find("skipRows").isPresent());
  }

  /**
   * A spreadsheet pads a title with separators to the width of the table. Unnamed first columns are
   * usual in a real header, since pandas writes its index so.
   */
  private void requireNamedColumns(CsvRecord first) {
    CsvRecord fullest =
        Collections.max(topRecords, Comparator.comparingLong(CsvRecord::countValues));
    int width = first.countValues() == 1 ? fullest.fields.size() : first.fields.size();
    boolean afterName = false;
    for (int index = 0; index < width; index++) {
      if (afterName && !first.hasValue(index) && fullest.hasValue(index)) {
        throw createTitleError(fullest, "has values in columns that this line does not name");
      }
      afterName |= first.hasValue(index);
    }
  }

  private void checkTypes() {
    if (findPossibleTitle().isPresent()) {
      for (CsvRecord record : topRecords.subList(1, topRecords.size())) {
        if (types.looksLikeHeader(record)) {
          throw createTitleError(record, "has only text, above a column of numbers or dates");
        }
      }
    }
    types.findPaddedValues().forEach(value -> CsvPadding.checkValue(lines, options, value));
  }

  private RuntimeException createTitleError(CsvRecord header, String evidence) {
    long firstLine = topRecords.get(0).line;
    return lines.error(
        firstLine,
        String.format(
            Locale.ROOT,
            "this looks like a title, because line %d %s. If that line is the header, set"
                + " {skipRows: %d} in input.options. If this line is, set {skipRows: %d}",
            header.line,
            evidence,
            header.line - 1,
            firstLine - 1));
  }

  private void requireWidth(CsvRecord record, String advice) {
    CsvRecord first = topRecords.get(0);
    if (record.fields.size() != first.fields.size()) {
      throw lines.error(
          record.line,
          String.format(
              Locale.ROOT,
              "expected %d fields, as on line %d, but found %d%s",
              first.fields.size(),
              first.line,
              record.fields.size(),
              advice));
    }
  }
}
