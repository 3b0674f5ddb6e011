package projectionbench.harness.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.Locale;
import java.util.Set;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.CannotRun;

/** The command line. It turns every failure into one message and an exit status. */
@Command(
    name = "projection-bench",
    description = "Measures what each way of writing a Spark DataFrame projection costs.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpAutoWidth = true,
    scope = ScopeType.INHERIT,
    subcommands = {
      WatchCommand.class,
      ListCommand.class,
      RunCommand.class,
      CheckCommand.class,
      ReportCommand.class,
      CompareCommand.class,
      BisectCommand.class,
      LimitsCommand.class,
      PublishCommand.class,
      AutoComplete.GenerateCompletion.class
    })
public final class Main {
  static final int DONE = 0;
  static final int WRONG_OR_REGRESSED = 1;
  static final int BAD_INPUT = 2;
  static final int CANNOT_RUN = 3;
  static final int GATE_UNDECIDED = 4;

  private Main() {}

  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    System.setProperty("java.awt.headless", "true");
    if (Boolean.getBoolean("projectionbench.followParent")) {
      // Maven cannot pass on a SIGKILL.
      var _ =
          ProcessHandle.current()
              .parent()
              .map(p -> p.onExit().thenRun(() -> System.exit(CANNOT_RUN)));
    }
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((mistake, args) -> misused(mistake))
        .setExecutionExceptionHandler((failure, command, parsed) -> failed(failure, command));
  }

  private static int misused(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    String message = mistake.getMessage();
    if (mistake instanceof UnmatchedArgumentException unmatched) {
      String typed = unmatched.getUnmatched().get(0).split("=", 2)[0];
      CommandSpec spec = command.getCommandSpec();
      boolean option = unmatched.isUnknownOption();
      Set<String> choices = option ? spec.optionsMap().keySet() : spec.subcommands().keySet();
      if (!choices.isEmpty()) {
        message = BadInput.unknown(option ? "option" : "command", typed, choices).getMessage();
      }
    }
    command.getErr().println("error: " + message);
    command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return BAD_INPUT;
  }

  private static int failed(Exception failure, CommandLine command) {
    boolean badInput = failure instanceof BadInput || failure instanceof InvalidPathException;
    if (badInput || failure instanceof CannotRun || failure instanceof UncheckedIOException) {
      command.getErr().println("error: " + failure.getMessage());
    } else if (failure instanceof IOException) {
      command.getErr().println("error: " + failure);
    } else {
      failure.printStackTrace(command.getErr());
    }
    return badInput ? BAD_INPUT : CANNOT_RUN;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "projection-bench " + Main.class.getPackage().getImplementationVersion()
      };
    }
  }
}
