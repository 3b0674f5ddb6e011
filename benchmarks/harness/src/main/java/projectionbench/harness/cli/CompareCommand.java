package projectionbench.harness.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Gate;
import projectionbench.harness.analyse.GateResult;
import projectionbench.harness.analyse.Pair;
import projectionbench.harness.analyse.Side;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.present.Report;
import projectionbench.harness.present.Terminal;
import projectionbench.harness.present.text.RerunCommand;
import projectionbench.harness.store.Profiles;
import projectionbench.harness.store.StoredRun;
import projectionbench.harness.watch.analyse.WatchedJob;
import projectionbench.harness.watch.present.WatchComparison;
import projectionbench.harness.watch.store.WatchFolder;

@Command(
    name = "compare",
    description = "Gives verdicts between the runtimes of one run, or between two runs.")
final class CompareCommand extends Subcommand {
  @Parameters(
      arity = "1..2",
      paramLabel = "DIR",
      description = "One run, the baseline run and then the candidate, or two watched jobs.")
  List<Path> folders = new ArrayList<>();

  @Mixin ThresholdOption threshold;

  @Option(
      names = "--fail-on-regression",
      description =
          "Exits with 1 on a wrong or changed answer or a regression, and with 4 if the evidence cannot decide.")
  boolean failOnRegression;

  @Option(
      names = "--accept-changed-answers",
      description = "The two sides are meant to give different rows: judges only their costs.")
  boolean acceptChangedAnswers;

  @Option(
      names = "--gate",
      paramLabel = "METRICS",
      description =
          "What counts as a regression: time (the default), steady (allocation and plan size) or all.")
  Gate gate = Gate.TIME;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Also writes the comparison's CSV file, charts and page here.")
  @Nullable Path target;

  @Override
  public Integer call() {
    if (folders.stream().anyMatch(WatchFolder::isOne)) {
      return compareWatched();
    }
    List<StoredRun> storedRuns = folders.stream().map(StoredRun::read).toList();
    if (failOnRegression && storedRuns.size() == 2 && storedRuns.get(0).equals(storedRuns.get(1))) {
      throw new BadInput(
          "%s and %s hold the same run, so the gate could not fail"
              .formatted(folders.get(0), folders.get(1)));
    }
    List<Analysis> runs = storedRuns.stream().map(Analysis::of).toList();
    List<Pair> pairs = runs.size() == 1 ? runs.get(0).listPairs() : pairs(runs.get(0), runs.get(1));
    List<Comparison> comparisons =
        Comparison.of(
            pairs.stream()
                .map(pair -> pair.withChangedAnswersAccepted(acceptChangedAnswers))
                .toList(),
            threshold.fraction());
    if (comparisons.isEmpty()) {
      throw new BadInput(folders.get(0) + " has one runtime. Give a second run to compare it with");
    }
    if (comparisons.stream().allMatch(comparison -> comparison.changes().isEmpty())) {
      throw new BadInput("the two sides have no cell in common");
    }
    out().println(Terminal.comparison(comparisons));
    if (target != null) {
      Report.writeComparison(
          comparisons,
          gate,
          new Profiles(folders.get(0)),
          new Profiles(folders.get(folders.size() - 1)),
          target);
      RunSummary.where(out(), target);
    }
    return failOnRegression ? judge(runs, comparisons) : Main.DONE;
  }

  private int compareWatched() {
    if (folders.size() != 2 || !folders.stream().allMatch(WatchFolder::isOne)) {
      throw new BadInput("a watched job can be compared only with another watched job");
    } else if (failOnRegression) {
      throw new BadInput(
          "--fail-on-regression needs measured runs. One watched run of each is no proof");
    } else if (target != null && WatchFolder.isOne(target)) {
      throw new BadInput(target + " holds a watched job's report. Choose another --out");
    }
    WatchComparison comparison =
        new WatchComparison(watched(folders.get(0)), watched(folders.get(1)));
    out().print(comparison.terminal());
    if (target != null) {
      comparison.write(target);
      RunSummary.where(out(), target);
    }
    out().flush();
    return Main.DONE;
  }

  private static WatchedJob watched(Path folder) {
    WatchedJob job = WatchCommand.read(new WatchFolder(folder));
    if (job.lines().isEmpty()) {
      throw new BadInput("no Spark planning was recorded in " + folder);
    }
    return job;
  }

  private int judge(List<Analysis> runs, List<Comparison> comparisons) {
    GateResult result = GateResult.of(gate, comparisons);
    out().print(Terminal.gate(result));
    if (result.outcome() == GateResult.Outcome.UNDECIDED && result.lacksMeasurements()) {
      out().println(RerunCommand.INSTRUCTION);
      MoreEvidence.commands(result, runs, folders).forEach(it -> out().println("  " + it));
    }
    out().flush();
    return switch (result.outcome()) {
      case PASSED -> Main.DONE;
      case FAILED -> Main.WRONG_OR_REGRESSED;
      case UNDECIDED -> Main.GATE_UNDECIDED;
    };
  }

  /** Runtimes of the same name, or else the baseline run's first against each of the other's. */
  private List<Pair> pairs(Analysis before, Analysis after) {
    List<RuntimeId> known = before.plan().runtimeIds();
    boolean byName = after.plan().runtimeIds().stream().anyMatch(known::contains);
    List<Pair> pairs = new ArrayList<>();
    for (RuntimeId id : after.plan().runtimeIds()) {
      RuntimeId baseline = id.baselineIn(known);
      pairs.add(
          new Pair(
              new Side(baseline + (byName ? " (before)" : ""), before, baseline),
              new Side(id + (byName ? " (after)" : ""), after, id)));
    }
    return pairs;
  }
}
