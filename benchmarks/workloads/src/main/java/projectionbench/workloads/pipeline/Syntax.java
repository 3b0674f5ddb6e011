package projectionbench.workloads.pipeline;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import projectionbench.workloads.steps.Call;
import projectionbench.workloads.steps.Term;

/** How one language writes things, from the templates in the {@code rewrites} resources. */
final class Syntax {
  /** Each takes at most 6 bytes of the 64 KB that the JVM allows a string constant. */
  private static final int CODE_POINTS_PER_STRING = 10_000;

  private final String language;
  private final ResourceBundle templates;

  Syntax(String language) {
    this.language = language;
    templates = ResourceBundle.getBundle("rewrites." + language);
  }

  String fill(String template, Object... values) {
    return String.format(templates.getString(template), values);
  }

  /** A piece of source that is too long for a line of the properties file. */
  String fragment(String name) {
    String path = "/rewrites/" + language + "/" + name + ".txt";
    try {
      String text = IOUtils.toString(Syntax.class.getResource(path), StandardCharsets.UTF_8);
      return text.replace("\r\n", "\n").replaceFirst("\n$", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String call(String method, @Nullable Object... arguments) {
    String name = templates.containsKey("method." + method) ? fill("method." + method) : method;
    return name + "(" + listed(Arrays.asList(arguments)) + ")";
  }

  private String listed(List<?> values) {
    return values.stream().map(this::code).collect(joining(", "));
  }

  /** The source of a call, or of one of its arguments. */
  String code(@Nullable Object value) {
    if (value instanceof Call) {
      return call(((Call) value).method, ((Call) value).arguments.toArray());
    } else if (value instanceof Term.Method) {
      Term.Method term = (Term.Method) value;
      return term.arguments.isEmpty()
          ? fill("columnMethod", code(term.receiver), term.method)
          : code(term.receiver) + "." + call(term.method, term.arguments.toArray());
    } else if (value instanceof Term) {
      return call("expr", ((Term) value).sql());
    } else if (value instanceof List) {
      return fill("list", listed((List<?>) value));
    } else if (value instanceof Map) {
      StringJoiner entries = new StringJoiner(fill("entrySeparator"));
      ((Map<?, ?>) value).forEach((key, each) -> entries.add(fill("entry", code(key), code(each))));
      return fill("map", entries);
    } else if (value instanceof Number) {
      return value instanceof Long ? fill("long", value) : value.toString();
    }
    return value instanceof String ? string((String) value) : fill(String.valueOf(value));
  }

  private String string(String text) {
    int[] codePoints = text.codePoints().toArray();
    String literals =
        IntStream.range(0, codePoints.length)
            .mapToObj(i ->
                (i > 0 && i % CODE_POINTS_PER_STRING == 0 ? "\", \"" : "") + escaped(codePoints[i]))
            .collect(joining("", "\"", "\""));
    return codePoints.length > CODE_POINTS_PER_STRING ? fill("joinedStrings", literals) : literals;
  }

  @SuppressWarnings("deprecation") // Its successor, commons-text, is not in Spark 2.
  private String escaped(int codePoint) {
    return Character.isSupplementaryCodePoint(codePoint) && templates.containsKey("wideEscape")
        ? fill("wideEscape", codePoint)
        : org.apache.commons.lang3.StringEscapeUtils.escapeJava(
            new String(Character.toChars(codePoint)));
  }
}
