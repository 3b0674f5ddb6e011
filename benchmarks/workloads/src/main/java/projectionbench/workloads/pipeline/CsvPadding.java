package projectionbench.workloads.pipeline;

import projectionbench.workloads.data.TextLines;

/**
 * Refuses spaces that would rename a column or change its type, unless an option says what to do
 * with them. Trimming by default would change the text of other columns.
 */
final class CsvPadding {
  static final String LEADING_OPTION = "ignoreLeadingWhiteSpace";
  static final String TRAILING_OPTION = "ignoreTrailingWhiteSpace";

  private CsvPadding() {}

  static boolean hasLeadingSpace(String field) {
    return !field.isEmpty() && field.charAt(0) <= ' ';
  }

  static boolean hasTrailingSpace(String field) {
    return !field.isEmpty() && field.charAt(field.length() - 1) <= ' ';
  }

  static void checkHeader(TextLines lines, ReaderOptions options, CsvRecord header) {
    for (String name : header.fields) {
      check(lines, options, header.line, name, "which would be part of the column's name");
    }
  }

  static void checkValue(TextLines lines, ReaderOptions options, CsvColumnTypes.PaddedValue value) {
    check(lines, options, value.line, value.text, "which would change the column's type");
  }

  private static void check(
      TextLines lines, ReaderOptions options, long line, String field, String effect) {
    boolean leading = hasLeadingSpace(field) && !options.find(LEADING_OPTION).isPresent();
    boolean trailing = hasTrailingSpace(field) && !options.find(TRAILING_OPTION).isPresent();
    if (leading || trailing) {
      throw lines.error(
          line,
          String.format(
              "'%s' has a %s space, %s. Set {%s: true, %s: true} in input.options to trim every"
                  + " unquoted field, or false to keep the spaces",
              field, leading ? "leading" : "trailing", effect, LEADING_OPTION, TRAILING_OPTION));
    }
  }
}
