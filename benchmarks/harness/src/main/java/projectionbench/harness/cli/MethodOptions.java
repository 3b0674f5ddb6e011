package projectionbench.harness.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import projectionbench.harness.analyse.Gate;
import projectionbench.harness.input.Suite;
import projectionbench.harness.model.Amounts;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Method.Mode;

/** The options that choose how cells are timed. */
final class MethodOptions {
  @Option(
      names = "--forks",
      paramLabel = "N",
      description = "Observations of each cell. Default: the suite's.")
  @Nullable String forks;

  @Option(names = "--isolate", description = "Gives every cell an ordinary JMH fork of its own.")
  boolean isolate;

  @Option(
      names = "--cold",
      description = "Times the first call in a fresh JVM, as a batch job pays it.")
  boolean cold;

  @Option(
      names = "--gate",
      paramLabel = "METRICS",
      description =
          "With steady, measures only answers, allocation and plan size, which need no warm-up.")
  Gate gate = Gate.ALL;

  Method method(Suite suite, long timeoutMillis) {
    boolean steady = gate == Gate.STEADY;
    if (isolate && cold) {
      throw new BadInput("--isolate warms each cell and --cold does not: choose one");
    }
    if (steady && (isolate || cold)) {
      throw new BadInput(
          "--gate steady measures no times, so it takes neither --isolate nor --cold");
    }
    int usualForks = steady ? 1 : suite.forks();
    return new Method(
        isolate ? Mode.ISOLATED : cold ? Mode.COLD : steady ? Mode.STEADY : Mode.SHARED,
        forks == null ? usualForks : Amounts.count(forks, Suite.MAX_FORKS),
        timeoutMillis);
  }
}
