package projectionbench.harness.present.text;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.io.AtomicFiles;

/** A user's pipeline in one strategy, ready to paste. */
public record Rewrite(String language, String file, String strategy, String code) {
  private static final Map<String, String> FILES =
      new TreeMap<>(
          Map.of("java", "rewrite.java", "python", "rewrite.py", "scala", "rewrite.scala"));

  /** What the files hold. Empty unless the workload is a pipeline and some strategy was right. */
  public static List<Rewrite> of(Slice slice) {
    return PipelineAdvice.of(slice)
        .flatMap(advice ->
            advice
                .inFiles()
                .map(result ->
                    inEachLanguage(result.benchCase().strategy(), advice.code(result), "")))
        .orElse(List.of());
  }

  /** The same, but empty when the advice is to change nothing. */
  public static List<Rewrite> worthShowing(Slice slice) {
    return PipelineAdvice.of(slice).flatMap(PipelineAdvice::pick).isPresent()
        ? of(slice)
        : List.of();
  }

  /** The stored pieces of code whose key is a language and then the suffix. */
  static List<Rewrite> inEachLanguage(String strategy, Map<String, String> stored, String suffix) {
    List<Rewrite> rewrites = new ArrayList<>();
    FILES.forEach((language, file) -> {
      String code = stored.get(language + suffix);
      if (code != null) {
        rewrites.add(new Rewrite(StringUtils.capitalize(language), file, strategy, code));
      }
    });
    return rewrites;
  }

  /** Also removes the rewrite of earlier advice, which could be mistaken for the current one. */
  public static void write(List<Rewrite> rewrites, Path folder) {
    FILES.values().forEach(file -> FileUtils.deleteQuietly(folder.resolve(file).toFile()));
    rewrites.forEach(
        each -> AtomicFiles.replace(folder.resolve(each.file), each.code.stripTrailing() + "\n"));
  }
}
