package projectionbench.harness.present.export;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import one.convert.Arguments;
import one.convert.FlameGraph;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.io.AtomicFiles;
import projectionbench.harness.model.Cell;
import projectionbench.harness.store.Profiles;

/** Draws stored profiles as flame graphs, in the folder of a report. */
public final class FlameGraphs {
  /** A flame graph's address, relative to the report's page. */
  public record Link(String href, String text) {}

  private FlameGraphs() {}

  /** Draws the differences between the run's runtimes, and then each cell. */
  public static List<Link> ofRun(Analysis run, List<Comparison> comparisons, Path folder) {
    Profiles profiles = new Profiles(folder);
    List<Link> links = ofChanges(comparisons, profiles, profiles, folder);
    for (Cell cell : run.results().stream().map(Result::cell).filter(profiles::has).toList()) {
      String legend = "a sample is 1 microsecond of CPU time in a call";
      links.add(write(folder, cell.toString(), legend, profiles.read(cell), null));
    }
    return links;
  }

  /** Draws a differential flame graph for each case that was profiled on both sides. */
  public static List<Link> ofChanges(
      List<Comparison> comparisons, Profiles baseline, Profiles candidate, Path folder) {
    List<Link> links = new ArrayList<>();
    for (Comparison sides : comparisons) {
      for (Change change : sides.changes()) {
        Cell before = change.baseline().cell();
        Cell after = change.candidate().cell();
        if (baseline.has(before) && candidate.has(after)) {
          String name =
              sides.candidate() + " against " + sides.baseline() + " " + after.benchCase();
          String legend = "red takes more CPU time, blue less, and yellow is new";
          Map<String, Long> old = baseline.read(before);
          Map<String, Long> now = candidate.read(after);
          links.add(write(folder, name, legend, aligned(now, old), aligned(old, now)));
        }
      }
    }
    return links;
  }

  /**
   * Leaves out the frames that the other profile never has, other than leaves, rules and operators.
   * A release that adds one wrapper near the root would otherwise show everything above it as new.
   */
  static Map<String, Long> aligned(Map<String, Long> stacks, Map<String, Long> other) {
    Set<String> shared = other.keySet().stream().flatMap(FlameGraphs::frames).collect(toSet());
    return stacks.entrySet().stream()
        .collect(
            toMap(
                stack ->
                    frames(stack.getKey())
                        .filter(frame ->
                            shared.contains(frame)
                                || frame.matches(".*\\.(apply|doExecute)")
                                || stack.getKey().endsWith(frame))
                        .collect(joining(";")),
                Map.Entry::getValue,
                Long::sum,
                TreeMap::new));
  }

  private static Stream<String> frames(String stack) {
    return Stream.of(StringUtils.split(stack, ';'));
  }

  private static Link write(
      Path folder,
      String name,
      String legend,
      Map<String, Long> stacks,
      @Nullable Map<String, Long> baseline) {
    Link link = new Link(Profiles.name(name, ".html"), name);
    String title = name + ": " + legend;
    try {
      FlameGraph graph = graph(title, stacks);
      if (baseline != null) {
        graph.diff(graph(title, baseline));
      }
      var page = new ByteArrayOutputStream();
      graph.dump(page);
      AtomicFiles.replace(folder.resolve(link.href()), page.toByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return link;
  }

  private static FlameGraph graph(String title, Map<String, Long> stacks) throws IOException {
    Arguments arguments = new Arguments();
    arguments.title = StringEscapeUtils.escapeHtml4(title);
    arguments.inverted = true;
    FlameGraph graph = new FlameGraph(arguments);
    graph.parseCollapsed(new StringReader(Profiles.collapsed(stacks)));
    return graph;
  }
}
