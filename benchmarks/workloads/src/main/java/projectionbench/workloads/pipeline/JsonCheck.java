package projectionbench.workloads.pipeline;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicBoolean;
import projectionbench.workloads.data.TextLines;

/** Checks that a JSON file is laid out as Spark's option {@code multiLine} says. */
final class JsonCheck {
  private JsonCheck() {}

  /** Throws a bad-input refusal if it is not, or if the file is in another encoding. */
  static void check(TextLines lines, boolean multiLine) {
    AtomicBoolean first = new AtomicBoolean(!multiLine);
    lines.forEach((line, number) -> {
      String text = line.trim();
      if (!text.isEmpty() && first.getAndSet(false) && continuesOnNextLine(text)) {
        throw lines.error(
            number,
            (text.startsWith("[") ? "a JSON array" : "a JSON object")
                + " starts here and does not end on this line. Set {multiLine: true} in"
                + " input.options, or write one object on each line");
      }
    });
    if (multiLine) {
      requireOneValue(lines);
    }
  }

  private static boolean continuesOnNextLine(String text) {
    return text.startsWith("[") ? !text.endsWith("]") : text.startsWith("{") && !text.contains("}");
  }

  /** With multiLine, Spark reads a file's first value and silently drops the others. */
  private static void requireOneValue(TextLines lines) {
    try (BufferedReader text = lines.open();
        JsonParser parser = new JsonFactory().createParser(text)) {
      parser.nextToken();
      parser.skipChildren();
      if (parser.nextToken() != null) {
        throw lines.error(
            parser.getTokenLocation().getLineNr(),
            "a second JSON value starts here, and with multiLine Spark reads only the first. Put"
                + " the objects in one array, or write one on each line and remove multiLine");
      }
    } catch (JsonProcessingException e) {
      // Spark judges the syntax, since options such as allowComments widen it.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
