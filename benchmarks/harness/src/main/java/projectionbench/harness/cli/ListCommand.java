package projectionbench.harness.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import projectionbench.harness.input.Suite;
import projectionbench.harness.input.UserJars;
import projectionbench.harness.model.Axis;
import projectionbench.harness.model.Catalog;
import projectionbench.harness.model.Workload;

@Command(name = "list", description = "Shows the workloads, strategies, axes and suites.")
final class ListCommand extends Subcommand {
  @Parameters(paramLabel = "WORKLOAD", description = "Workloads to describe in full.")
  List<String> names = new ArrayList<>();

  @Option(names = "--jar", split = ",", paramLabel = "FILE", description = "Your own workloads.")
  List<Path> jars = new ArrayList<>();

  @Override
  public Integer call() {
    UserJars.requireReadable(jars);
    Catalog builtIn = Catalog.load();
    Catalog catalog = builtIn.plus(UserJars.workloads(jars, builtIn));
    if (!names.isEmpty()) {
      names.stream().map(catalog::workload).toList().forEach(this::describe);
      return Main.DONE;
    }
    Map<String, String> workloads = new LinkedHashMap<>();
    for (Workload each : catalog.workloads()) {
      workloads.put(
          each.name(),
          String.join(
              "%n",
              each.summary() + (each.takesInput() ? " Takes --input." : ""),
              "strategies: "
                  + String.join(", ", each.strategies().stream().map(s -> s.name()).toList()),
              "axes: " + String.join(", ", each.axes().stream().map(Axis::name).toList())));
    }
    table("Workloads", workloads);
    Map<String, String> suites = new LinkedHashMap<>();
    Suite.BUILT_IN.forEach(name -> suites.put(name, Suite.load(name, builtIn).summary()));
    table("Suites", suites);
    return Main.DONE;
  }

  private void describe(Workload workload) {
    table("Workload", Map.of(workload.name(), workload.description()));
    Map<String, String> strategies = new LinkedHashMap<>();
    workload.strategies().forEach(each -> strategies.put(each.name(), each.summary()));
    table("Strategies", strategies);
    Map<String, String> axes = new LinkedHashMap<>();
    for (Axis axis : workload.axes()) {
      String range =
          axis.numeric() ? axis.min() + " to " + axis.max() : String.join(", ", axis.choices());
      axes.put(
          axis.name(),
          axis.summary()
              + " Takes "
              + range
              + "; by default "
              + String.join(", ", axis.defaults())
              + ".");
    }
    table("Axes", axes);
  }

  private void table(String heading, Map<String, String> rows) {
    out().println(heading + ":");
    out().println(spec.commandLine().getHelp().createTextTable(rows));
  }
}
