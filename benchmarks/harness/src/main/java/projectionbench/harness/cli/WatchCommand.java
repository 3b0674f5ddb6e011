package projectionbench.harness.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.watch.analyse.WatchedJob;
import projectionbench.harness.watch.launch.Attachment;
import projectionbench.harness.watch.launch.JobProcess;
import projectionbench.harness.watch.present.WatchReport;
import projectionbench.harness.watch.store.WatchFolder;

@Command(
    name = "watch",
    description = "Runs your own job unchanged, and says what Spark's planning cost on each line.")
final class WatchCommand extends Subcommand {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "A new or empty folder. Default: a new one in results/runs.")
  @Nullable Path target;

  @Option(
      names = "--every-jvm",
      description =
          "For a script that starts java itself. Sets JAVA_TOOL_OPTIONS, so each JVM prints a line.")
  boolean everyJvm;

  @Option(
      names = "--keep-literals",
      description = "Writes the job's own literals into captured pipelines. They may be data.")
  boolean keepLiterals;

  @Parameters(
      arity = "1..*",
      paramLabel = "COMMAND",
      description = "After --, the job's command: spark-submit, python or java, and its arguments.")
  List<String> command = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    WatchFolder folder = WatchFolder.create(target == null ? newFolder() : target);
    WatchFolder.Outcome outcome;
    try (Attachment recorder = new Attachment()) {
      outcome =
          JobProcess.run(recorder.command(command, folder.path(), everyJvm, keepLiterals), folder);
    }
    // Standard output and the exit status are the job's, whatever becomes of the report.
    PrintWriter err = spec.commandLine().getErr();
    try {
      folder.save(outcome);
      err.println();
      report(folder, err);
    } catch (BadInput | UncheckedIOException e) {
      err.println("error: " + e.getMessage());
    }
    return outcome.exitStatus();
  }

  static WatchedJob read(WatchFolder folder) {
    return WatchedJob.of(folder.recordings(), folder.outcome());
  }

  static void report(WatchFolder folder, PrintWriter out) {
    WatchReport report = new WatchReport(read(folder), folder.path());
    report.write();
    out.print(report.terminal());
    RunSummary.where(out, folder.path());
  }

  private static Path newFolder() {
    return Stream.iterate(1, number -> number + 1)
        .map(number -> Path.of("results", "runs", "watch-" + number))
        .filter(path -> !Files.exists(path))
        .findFirst()
        .orElseThrow();
  }
}
