package projectionbench.harness.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Gate;
import projectionbench.harness.analyse.GateResult;
import projectionbench.harness.present.text.RerunCommand;
import projectionbench.harness.store.Manifest;

/** The commands that would let an undecided gate decide. */
final class MoreEvidence {

  private MoreEvidence() {}

  /** Takes the runs that were compared, and the folder of each. */
  static List<String> commands(GateResult result, List<Analysis> runs, List<Path> folders) {
    boolean mixed = runs.stream().map(run -> run.plan().method().mode()).distinct().count() > 1;
    return IntStream.range(0, runs.size())
        .mapToObj(i -> chooseCommand(result, runs.get(i).manifest(), mixed).format(folders.get(i)))
        .toList();
  }

  private static RerunCommand chooseCommand(GateResult result, Manifest run, boolean mixedModes) {
    if (result.measured().isEmpty() && run.timesWholeActions() && run.learned().finished()) {
      return RerunCommand.extendTimeout(run);
    }
    return mixedModes || result.gate() != Gate.STEADY
        ? RerunCommand.addTimedForks(run)
        : RerunCommand.addForks(run);
  }
}
