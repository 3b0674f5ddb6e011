package projectionbench.workloads.pipeline;

import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import projectionbench.workloads.data.CsvLineParser;
import projectionbench.workloads.data.TextLines;

/** Splits a CSV file into records as Spark will, and refuses wrong quotes and separators. */
final class CsvRecords {
  /** Bounds the text that is kept of a field, since its quote may never be closed. */
  private static final int MAX_JOINED_LINES = 10;

  private static final String QUOTE_ADVICE =
      "A quote inside quotes must be doubled. If the file has a backslash before it instead, as"
          + " Spark writes it, set {escape: '\\'} in input.options";

  private final TextLines lines;
  private final ReaderOptions options;
  private final Consumer<CsvRecord> action;
  private final CsvLineParser parser;
  private final char quote;
  private final char comment;
  private final int skipRows;

  private List<String> fields = new ArrayList<>();
  private long recordLine;
  private boolean inQuotes;
  private boolean lineBreaksInFields;

  private CsvRecords(TextLines lines, ReaderOptions options, Consumer<CsvRecord> action) {
    this.lines = lines;
    this.options = options;
    this.action = action;
    quote = options.character("quote", '"');
    comment = options.character("comment", '\0');
    skipRows = options.skipRows();
    parser =
        new CsvLineParser(
            options.separator().orElse(","), QUOTE_ADVICE, settings -> apply(options, settings));
  }

  /** Passes each record to {@code action}. Returns whether any field holds a line break. */
  static boolean scan(TextLines lines, ReaderOptions options, Consumer<CsvRecord> action) {
    CsvRecords records = new CsvRecords(lines, options, action);
    lines.forEach(records::acceptLine);
    if (records.inQuotes) {
      throw lines.error(records.recordLine, "a quote is never closed. " + QUOTE_ADVICE);
    }
    return records.lineBreaksInFields;
  }

  private static void apply(ReaderOptions options, CsvParserSettings settings) {
    char quote = options.character("quote", '"');
    settings.getFormat().setQuote(quote);
    settings.getFormat().setQuoteEscape(options.character("escape", quote));
    settings.setIgnoreLeadingWhitespaces(options.flag(CsvPadding.LEADING_OPTION, false));
    settings.setIgnoreTrailingWhitespaces(options.flag(CsvPadding.TRAILING_OPTION, false));
    options
        .find("maxColumns")
        .ifPresent(most -> settings.setMaxColumns(Integer.parseInt(most) + 1));
    options
        .find("unescapedQuoteHandling")
        .map(name -> UnescapedQuoteHandling.valueOf(name.toUpperCase(Locale.ROOT)))
        .ifPresent(settings::setUnescapedQuoteHandling);
  }

  private void acceptLine(String line, long number) {
    if (inQuotes) {
      continueRecord(line, number);
    } else if (number <= skipRows || line.trim().isEmpty() || line.charAt(0) == comment) {
      return;
    } else {
      if (recordLine == 0 && !options.separator().isPresent()) {
        requireCommas(line, number);
      }
      CsvLineParser.Line start = parser.parse(line);
      fields = start.fields;
      recordLine = number;
      inQuotes = start.endsInQuotes;
    }
    if (!inQuotes) {
      action.accept(new CsvRecord(recordLine, fields));
    }
  }

  private void continueRecord(String line, long number) {
    lineBreaksInFields = true;
    // The quote puts the parser back inside the field that the last line left open.
    CsvLineParser.Line rest = parser.parse(quote + " " + line);
    if (number - recordLine <= MAX_JOINED_LINES) {
      int last = fields.size() - 1;
      fields.set(last, fields.get(last) + "\n" + rest.fields.get(0).substring(1));
    }
    fields.addAll(rest.fields.subList(1, rest.fields.size()));
    inQuotes = rest.endsInQuotes;
  }

  private void requireCommas(String line, long number) {
    CsvLineParser.otherSeparator(line)
        .ifPresent(other -> {
          throw lines.error(
              number,
              String.format(
                  "the fields are separated by '%s', not by commas. Set {sep: \"%s\"} in"
                      + " input.options, or {sep: \",\"} if that character is part of the text",
                  other, other));
        });
  }
}
