package projectionbench.workloads.data;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvFormat;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits one line of CSV with univocity, the parser inside every Spark. Not thread-safe. */
public final class CsvLineParser {
  /** Spark's default limit, and one for the field that {@link #parse} appends. */
  private static final int MAX_COLUMNS = 20_480 + 1;

  private static final Pattern OTHER_SEPARATOR =
      Pattern.compile("(?:\"[^\"]*+\"|[^\",;|\t]++)*+([;|\t])");

  private final CsvParser parser;
  private final String separator;
  private final String quoteAdvice;

  /** A line's fields. If it ends inside quotes, the last field is only the start of its value. */
  public static final class Line {
    public final List<String> fields;
    public final boolean endsInQuotes;

    private Line(List<String> fields, boolean endsInQuotes) {
      this.fields = fields;
      this.endsInQuotes = endsInQuotes;
    }
  }

  /** Follows RFC 4180, except where {@code changes} says otherwise. */
  public CsvLineParser(String separator, String quoteAdvice, Consumer<CsvParserSettings> changes) {
    CsvParserSettings settings = new CsvParserSettings();
    CsvFormat format = settings.getFormat();
    if (separator.length() == 1) {
      // The only form that univocity has before Spark 3.0.
      format.setDelimiter(separator.charAt(0));
    } else {
      format.setDelimiter(separator);
    }
    format.setComment('\0');
    settings.setNullValue("");
    settings.setEmptyValue("");
    settings.setIgnoreLeadingWhitespaces(false);
    settings.setIgnoreTrailingWhitespaces(false);
    settings.setMaxCharsPerColumn(-1);
    settings.setMaxColumns(MAX_COLUMNS);
    settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.RAISE_ERROR);
    changes.accept(settings);
    this.parser = new CsvParser(settings);
    this.separator = separator;
    this.quoteAdvice = quoteAdvice;
  }

  /** The semicolon, bar or tab that ends the first field in place of a comma, made printable. */
  public static Optional<String> otherSeparator(String line) {
    Matcher first = OTHER_SEPARATOR.matcher(line);
    return first.lookingAt() ? Optional.of(first.group(1).replace("\t", "\\t")) : Optional.empty();
  }

  /** Throws an {@link IllegalArgumentException} for a quote in the wrong place. */
  public Line parse(String line) {
    List<String> fields;
    try {
      // univocity reports no unclosed quote. One shows when it swallows this extra field.
      fields = new ArrayList<>(Arrays.asList(parser.parseLine(line + separator + "$")));
    } catch (TextParsingException e) {
      throw new IllegalArgumentException(
          e.getCause() instanceof ArrayIndexOutOfBoundsException
              ? "the line has more fields than Spark's option maxColumns allows"
              : "a closing quote is not followed by '" + separator + "'. " + quoteAdvice,
          e);
    }
    String last = fields.remove(fields.size() - 1);
    boolean endsInQuotes = !last.equals("$");
    if (endsInQuotes) {
      fields.add(last.substring(0, Math.max(0, last.length() - separator.length() - 1)));
    }
    return new Line(fields, endsInQuotes);
  }
}
