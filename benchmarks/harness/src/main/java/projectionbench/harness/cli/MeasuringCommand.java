package projectionbench.harness.cli;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.input.Experiment;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.model.Amounts;
import projectionbench.harness.present.Report;
import projectionbench.harness.run.MachineLock;
import projectionbench.harness.run.Preflight;
import projectionbench.harness.run.Runner;
import projectionbench.harness.run.launch.JdkSelection;
import projectionbench.harness.run.launch.Launcher;
import projectionbench.harness.run.launch.Releases;
import projectionbench.harness.run.log.RunLog;
import projectionbench.harness.store.Environment;
import projectionbench.harness.store.Machine;
import projectionbench.harness.store.Manifest;
import projectionbench.harness.store.RunFolder;
import projectionbench.harness.store.Status;
import projectionbench.harness.store.StoredRun;

/** The steps that every command that starts Spark shares. */
abstract class MeasuringCommand extends Subcommand {
  @Mixin CaseOptions what;
  @Mixin LaunchOptions where;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "The longest that one call may take, such as 60s.")
  @Nullable String timeout;

  @Option(
      names = "--verbose",
      description = "Shows Spark's warnings and every step of the warm-up.")
  boolean verbose;

  final long timeoutMillis(long unlessGiven) {
    return timeout == null ? unlessGiven : Amounts.millis(timeout);
  }

  final RunLog log() {
    return new RunLog(out(), Ansi.AUTO.enabled(), verbose);
  }

  /** Measures in a folder that is kept, and draws the report in it. */
  final Analysis measureAndReport(Experiment experiment, OutOptions out, Consumer<Runner> work)
      throws IOException {
    Manifest wanted = manifest(experiment, out.seed);
    Path folder = out.choose(wanted);
    measure(experiment, wanted, folder, work);
    Analysis analysis = Analysis.of(StoredRun.read(folder));
    Report.write(analysis, folder);

    return analysis;
  }

  /** Every quick check comes first, so that a mistake costs no time and leaves no folder. */
  @SuppressWarnings("try")
  final void measure(Experiment experiment, Manifest wanted, Path folder, Consumer<Runner> work)
      throws IOException {
    RunLog log = log();
    Optional<Manifest> resumed = RunFolder.existing(folder, wanted).map(StoredRun::manifest);
    boolean finished = resumed.map(run -> run.learned().finished()).orElse(false);
    Releases releases = where.releases();
    Launcher launcher =
        new Launcher(experiment, releases, selectJdks(experiment, releases, resumed), log);
    RunFolder.requireIdle(folder);
    try (FileChannel lock = MachineLock.acquire(log)) {
      if (!finished) {
        Preflight.run(experiment, launcher, log);
      }
      try (RunFolder run = RunFolder.open(folder, wanted)) {
        int stored = run.snapshot().observations().size();
        if (stored > 0) {
          log.say("Resuming " + folder + ", which holds " + stored + " observations");
        }
        work.accept(new Runner(experiment, launcher, run, log));
        run.finish();
      }
    } finally {
      log.clear();
    }
  }

  /** Prints the selection. Refuses an unknown Spark, and one that has no usable JDK. */
  final JdkSelection selectJdks(
      Experiment experiment, Releases releases, Optional<Manifest> resumed) {
    releases.requireAllExist(experiment.targets().stream().map(RuntimeSpec::spark).toList());
    JdkSelection jdks =
        JdkSelection.of(
            getReachableTargets(experiment),
            experiment.plan().purpose(),
            runtime -> resumed.flatMap(run -> run.environment(runtime)).map(Environment::jdk));
    jdks.describe().forEach(out()::println);
    return jdks;
  }

  /** Every runtime that the command may start. */
  List<RuntimeSpec> getReachableTargets(Experiment experiment) {
    return experiment.targets();
  }

  final Manifest manifest(Experiment experiment, @Nullable Long seed) {
    return new Manifest(
        Manifest.FORMAT,
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        Reproduction.of(spec.commandLine().getParseResult()),
        seed == null ? ThreadLocalRandom.current().nextInt(1_000_000_000) : seed,
        Machine.current(),
        Map.of(),
        experiment.plan(),
        Manifest.Learned.NOTHING);
  }

  static int exitStatus(Analysis analysis) {
    boolean wrong = analysis.results().stream().anyMatch(r -> r.status() == Status.WRONG_RESULT);
    return wrong ? Main.WRONG_OR_REGRESSED : Main.DONE;
  }
}
