package projectionbench.harness.present.text;

import java.nio.file.Path;
import projectionbench.harness.model.Method;
import projectionbench.harness.redact.StoredCommand;
import projectionbench.harness.store.Manifest;

/**
 * A command that adds evidence to a run.
 *
 * @param command the command line without {@code --out}
 * @param resumes whether it continues in the run's directory, or needs a new one
 */
public record RerunCommand(String command, boolean resumes) {
  public static final String INSTRUCTION =
      "To add evidence, run this with any paths and hidden settings filled in:";

  private static final int EXTRA_FORK_COUNT = 2;
  private static final int TIMEOUT_FACTOR = 5;

  /** Returns the command that finishes the run or adds forks, or repeats a run of format 1. */
  public static RerunCommand addForks(Manifest run) {
    if (!run.timesWholeActions() || !run.learned().finished()) {
      return new RerunCommand(run.command(), run.timesWholeActions());
    }
    int forkCount = run.plan().method().forks() + EXTRA_FORK_COUNT;
    return new RerunCommand(removeOption(run.command(), "--forks") + " --forks " + forkCount, true);
  }

  /** Like {@link #addForks}, but replaces a finished steady run, which has no warm times. */
  public static RerunCommand addTimedForks(Manifest run) {
    return run.plan().method().mode() == Method.Mode.STEADY && run.learned().finished()
        ? new RerunCommand(removeOption(removeOption(run.command(), "--gate"), "--forks"), false)
        : addForks(run);
  }

  public static RerunCommand extendTimeout(Manifest run) {
    long seconds = Math.max(1, TIMEOUT_FACTOR * run.plan().method().timeoutMillis() / 1000);
    return new RerunCommand(
        removeOption(run.command(), "--timeout") + " --timeout " + seconds + "s", false);
  }

  /** Returns the command line for the run that is stored in {@code runDirectory}. */
  public String format(Path runDirectory) {
    String outputDirectory =
        resumes ? runDirectory.toString() : runDirectory.normalize() + "-again";
    return command + " --out " + StoredCommand.quoted(outputDirectory);
  }

  String instruction() {
    return INSTRUCTION;
  }

  /** A report holds no paths, so it has a placeholder for the run's directory. */
  String inReport() {
    return format(Path.of("RUN_DIRECTORY"));
  }

  private static String removeOption(String command, String option) {
    return command.replaceAll(" " + option + " \\S+", "");
  }
}
