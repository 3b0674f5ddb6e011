package projectionbench.harness.present;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Workload;
import projectionbench.harness.store.Manifest;

/** Keeps a report from replacing a user's own file that has the name of a report file. */
public final class ReportFiles {
  private static final String CSV_HEADER =
      "\\A(spark,variant|baseline,candidate),workload,strategy,";

  /** For each file, a regular expression that its text matches if a report wrote it. */
  private static final Map<String, String> SIGNATURES =
      Map.of(
          "index.html", "<p class=\"brand\">projection-bench</p>",
          "summary.md", "\\A## (Comparison|.* on Spark .*)\\R",
          "summary.csv", CSV_HEADER,
          "scaling.csv", CSV_HEADER,
          "comparison.csv", CSV_HEADER,
          "groups.csv", "\\Abaseline,candidate,kind,name,",
          "lines.csv", "\\Afile,line,operation,calls,",
          "jmh.json", "\\A\\[\\R(\\R]|\\{\"benchmark\":.*\"spark\":)");

  private ReportFiles() {}

  /** Refuses a folder in which the run's report would replace or delete a file of the user's. */
  public static void requireReplaceable(Path folder, Manifest run) {
    requireReplaceable(folder);
    List<String> rewrites =
        run.learned().explanations().stream()
            .flatMap(explanation -> explanation.rewrites().values().stream())
            .map(String::strip)
            .toList();
    if (run.plan().workloads().stream().anyMatch(it -> it.name().equals(Workload.PIPELINE))) {
      for (String name : List.of("rewrite.java", "rewrite.py", "rewrite.scala")) {
        require(folder.resolve(name), text -> rewrites.contains(text.strip()));
      }
    }
  }

  public static void requireReplaceable(Path folder) {
    new TreeMap<>(SIGNATURES)
        .forEach((name, it) -> require(folder.resolve(name), Pattern.compile(it).asPredicate()));
  }

  private static void require(Path file, Predicate<String> isOurs) {
    try {
      if (Files.exists(file) && !isOurs.test(new String(Files.readAllBytes(file), UTF_8))) {
        throw new BadInput(
            file
                + " is not as projection-bench wrote it, and a report would replace it."
                + " Move it, or choose another --out");
      }
    } catch (IOException e) {
      throw new BadInput("cannot read " + file + ": " + e.getMessage(), e);
    }
  }
}
