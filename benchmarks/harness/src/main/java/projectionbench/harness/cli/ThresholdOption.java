package projectionbench.harness.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import projectionbench.harness.analyse.Verdict;
import projectionbench.harness.model.Amounts;

/** The option of a command that calls changes. */
final class ThresholdOption {
  @Option(
      names = "--threshold",
      paramLabel = "PERCENT",
      description = "The smallest change that is reported. Default: 10%%.")
  @Nullable String typed;

  double fraction() {
    return typed == null ? Verdict.DEFAULT_THRESHOLD : Amounts.fraction(typed);
  }
}
