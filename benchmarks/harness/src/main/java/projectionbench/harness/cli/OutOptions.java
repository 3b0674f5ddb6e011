package projectionbench.harness.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Plan;
import projectionbench.harness.present.ReportFiles;
import projectionbench.harness.store.Manifest;
import projectionbench.harness.store.RunFolder;

/** The options of a command that keeps its results. */
final class OutOptions {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "The run's folder. The same one again resumes. Default: a new one in results/runs.")
  @Nullable Path out;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Fixes the order of runtimes and cells. Default: random.")
  @Nullable Long seed;

  /** Without --out: the folder in which this same run was cut short, or else a new one. */
  Path choose(Manifest wanted) {
    for (int number = 1; out == null; number++) {
      Path candidate = Path.of("results", "runs", name(wanted.plan()) + "-" + number);
      if (!Files.exists(candidate) || isCutShort(candidate, wanted)) {
        out = candidate;
      }
    }
    Path chosen = out;
    RunFolder.existing(chosen, wanted)
        .ifPresent(run -> ReportFiles.requireReplaceable(chosen, run.manifest()));
    return chosen;
  }

  /** The folder that was chosen. */
  Path folder() {
    return Objects.requireNonNull(out);
  }

  private static boolean isCutShort(Path folder, Manifest wanted) {
    try {
      return RunFolder.existing(folder, wanted)
          .map(run ->
              !run.manifest().learned().finished()
                  && run.manifest().command().equals(wanted.command()))
          .orElse(true);
    } catch (BadInput anotherRun) {
      return false;
    }
  }

  private static String name(Plan plan) {
    String name = plan.purpose() == Plan.Purpose.RUN ? plan.suite() : plan.purpose().name();
    String plain = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    return StringUtils.defaultIfEmpty(StringUtils.strip(StringUtils.left(plain, 40), "-"), "run");
  }
}
