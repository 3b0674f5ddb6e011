package projectionbench.workloads.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/**
 * A workload's strategies as a user would write them, read from {@code examples/WORKLOAD.txt}.
 *
 * <p>That file is made of sections. {@code [select]} describes the strategy, and {@code [select
 * java]} holds its code. <code>{{name}}</code> stands for the section {@code [name java]}, or else
 * {@code [name]}. {@code [uses]} lists files in {@code examples/shared} whose sections fill the
 * gaps.
 */
public final class Examples {
  public static final List<String> LANGUAGES =
      Collections.unmodifiableList(Arrays.asList("python", "scala", "java"));

  private static final Pattern SECTION =
      Pattern.compile("(?ms)^\\[([a-z -]+)]$(.*?)(?=^\\[[a-z -]+]$|\\z)");
  private static final Pattern REFERENCE = Pattern.compile("\\{\\{([a-z-]+)}}");

  private final Map<String, String> sections = new HashMap<>();

  /** A workload that has no file, such as a user's own, has no examples. */
  public Examples(String workload) {
    read(workload);
    for (String shared : sections.getOrDefault("uses", "").split(" ", -1)) {
      read("shared/" + shared);
    }
  }

  public boolean has(String strategy) {
    return sections.containsKey(strategy + " java");
  }

  public String description(String strategy) {
    return code(strategy, "");
  }

  /** Returns statements that read the frame {@code df} and assign {@code result}. */
  public String code(String name, String language) {
    String text = sections.getOrDefault(name + " " + language, sections.get(name));
    Matcher reference = REFERENCE.matcher(Objects.requireNonNull(text, name));
    StringBuffer filled = new StringBuffer();
    while (reference.find()) {
      reference.appendReplacement(
          filled, Matcher.quoteReplacement(code(reference.group(1), language)));
    }
    return reference.appendTail(filled).toString();
  }

  private void read(String file) {
    URL resource = Examples.class.getResource("/examples/" + file + ".txt");
    if (resource != null) {
      try {
        Matcher section = SECTION.matcher(IOUtils.toString(resource, UTF_8).replace("\r\n", "\n"));
        while (section.find()) {
          sections.putIfAbsent(section.group(1), section.group(2).trim());
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
