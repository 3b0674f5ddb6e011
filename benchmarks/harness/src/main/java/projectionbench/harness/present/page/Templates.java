package projectionbench.harness.present.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Fills the Mustache templates beside this class. Every value is escaped for its format. */
public final class Templates {
  private static final Mustache.Compiler PLAIN =
      Mustache.compiler().emptyStringIsFalse(true).withLoader(name -> new StringReader(read(name)));

  private Templates() {}

  public static String html(String template, Object view) {
    return PLAIN.compile(read(template + ".html")).execute(view);
  }

  public static String markdown(String template, Object view) {
    return PLAIN
        .withEscaper(Templates::escapeMarkdown)
        .compile(read(template + ".md"))
        .execute(view);
  }

  /** Returns the text on one line, with every character that Markdown would interpret escaped. */
  private static String escapeMarkdown(String text) {
    return text.replaceAll("\\R|\\p{Cc}", " ")
        .replaceAll("[\\\\`*_\\[\\]<>|~&$#@]|:(?=//)|(?<=www)\\.", "\\\\$0");
  }

  private static String read(String name) {
    try (InputStream in = Objects.requireNonNull(Templates.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
