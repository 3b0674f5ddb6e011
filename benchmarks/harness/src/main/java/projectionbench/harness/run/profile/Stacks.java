package projectionbench.harness.run.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Shortens async-profiler's stacks, which in Catalyst are thousands of frames deep. A method is
 * kept where it first appears, and the time of a frame that is left out goes to its caller.
 */
final class Stacks {
  /** Frames that only pass a call on: lambdas, collections, wrappers, tree walks and JMH. */
  private static final Pattern PASSES_ON =
      Pattern.compile(
          "^(scala\\.|java\\.util\\.(concurrent|stream)\\.|java\\.lang\\.(Thread\\.|reflect|invoke)"
              + "|(jdk\\.internal|sun)\\.reflect|org\\.openjdk\\.jmh|org\\.apache\\.commons\\.lang3"
              + "|projectionbench\\.workloads\\.(timing|measure|shim|own)\\.)"
              + "|jmh_generated|\\$\\$Lambda|\\$adapted$|\\$$|\\$lzycompute$|[iv]table stub"
              + "|\\.(CurrentOrigin\\$|AnalysisHelper\\$?|LazyTry|Utils\\$|SparkErrorUtils)\\."
              + "|\\.(SQLExecution|QueryExecution|ArtifactManager|JobArtifactSet|SparkSession"
              + "|RDDOperationScope|KeyLock|SQLConf)\\$?\\.(.*\\$)?with|\\.guava\\.|\\.access\\$"
              + "|\\.janino\\..*\\.(accept|visit\\w+)$"
              + "|(Like|TreeNode|QueryPlan|LogicalPlan|Expression|Exec)\\.(.*\\$)?"
              + "(map|transform|resolveOperators|resolveExpressions|foreach|recursiveTransform)");

  private static final Pattern PACKAGE = Pattern.compile("^([a-z]\\w*\\.)+(?=[A-Z].*\\.|package)");

  /** Lambdas and anonymous classes are numbered differently in each release. */
  private static final Pattern NUMBERED =
      Pattern.compile("\\$\\$anon(fun|\\$)[\\w$]*(?=\\.)|(?<=\\.)(\\$anonfun|lambda)\\$|\\$\\d+$");

  private Stacks() {}

  /** Takes stacks with their nanoseconds in so many calls. Returns microseconds a call. */
  static Map<String, Long> read(Path collapsed, int calls) {
    Map<String, String> shortNames = new HashMap<>();
    Map<String, Long> nanos = new TreeMap<>();
    try (Stream<String> lines = Files.lines(collapsed, UTF_8)) {
      // The JIT compiles beside a call, and the call does not wait for it.
      lines
          .filter(line -> !line.contains("CompileBroker::") && !line.contains("AsyncProfiler."))
          .forEach(line ->
              nanos.merge(
                  shortened(StringUtils.substringBeforeLast(line, " "), shortNames),
                  Long.parseLong(StringUtils.substringAfterLast(line, ' ')),
                  Long::sum));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    nanos.replaceAll((stack, total) -> Math.round(total / 1e3 / calls));
    return nanos;
  }

  private static String shortened(String stack, Map<String, String> shortNames) {
    Set<String> frames = new LinkedHashSet<>();
    for (String frame : StringUtils.split(stack, ';')) {
      frames.add(shortNames.computeIfAbsent(frame, Stacks::shortName));
    }
    List<String> kept = new ArrayList<>(frames);
    kept.remove("");
    return kept.isEmpty() ? "other" : String.join(";", kept);
  }

  /** Such as {@code CollapseProject.apply}, or empty for a frame that is left out. */
  private static String shortName(String frame) {
    if (PASSES_ON.matcher(frame).find()) {
      return "";
    }
    String name = NUMBERED.matcher(PACKAGE.matcher(frame).replaceFirst("")).replaceAll("");
    // The flame graph's page holds names in a script, which "</" could end.
    return name.replace("$.", ".").replace("</", "< /");
  }
}
