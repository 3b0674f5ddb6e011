package projectionbench.harness.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.present.Report;
import projectionbench.harness.store.RunFolder;
import projectionbench.harness.store.Shards;
import projectionbench.harness.store.StoredRun;
import projectionbench.harness.watch.store.WatchFolder;

@Command(
    name = "report",
    description = "Redraws a run's CSV files, charts and page, with no Spark.")
final class ReportCommand extends Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "DIR",
      description = "A run's folder, all the shards of one, or a watched job's folder.")
  List<Path> folders = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "A new folder for the run. Needed to join shards.")
  @Nullable Path target;

  @Override
  public Integer call() {
    if (folders.stream().anyMatch(WatchFolder::isOne)) {
      if (folders.size() > 1 || target != null) {
        throw new BadInput("report takes a watched job's folder alone, and writes into it");
      }
      WatchCommand.report(new WatchFolder(folders.get(0)), out());
      return Main.DONE;
    }
    if (folders.size() > 1 && target == null) {
      throw new BadInput("joining shards needs --out, a folder for the whole run");
    }
    List<StoredRun> runs = folders.stream().map(StoredRun::read).toList();
    StoredRun run = runs.size() == 1 ? runs.get(0) : Shards.join(runs);
    if (target != null) {
      RunFolder.copy(run, target);
    }
    Path folder = Objects.requireNonNullElse(target, folders.get(0));
    Analysis analysis = Analysis.of(run);
    Report.write(analysis, folder);
    RunSummary.print(out(), analysis, folder);
    return MeasuringCommand.exitStatus(analysis);
  }
}
