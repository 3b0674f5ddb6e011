package projectionbench.harness.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.present.site.Site;
import projectionbench.harness.watch.store.WatchFolder;

@Command(name = "publish", description = "Makes a static site of runs, or adds them to one.")
final class PublishCommand extends Subcommand {
  @Parameters(arity = "1..*", paramLabel = "DIR", description = "The runs' folders.")
  List<Path> folders = new ArrayList<>();

  @Option(names = "--out", required = true, paramLabel = "SITE", description = "The site's folder.")
  Path site = Path.of("");

  @Option(
      names = "--include-plans",
      description =
          "Also publishes the plans, rewrites and error texts of your own pipeline or input.")
  boolean includePlans;

  @Override
  public Integer call() {
    for (Path folder : folders) {
      if (WatchFolder.isOne(folder)) {
        throw new BadInput(
            folder + " is a watched job, which publish does not take. Its index.html stands alone");
      }
    }
    for (Path folder : Site.publish(folders, site, includePlans)) {
      out()
          .println(
              "Left out the plans, rewrites and error texts of "
                  + folder
                  + ", which quote your pipeline or input. To publish them, add --include-plans");
    }
    RunSummary.where(out(), site);
    return Main.DONE;
  }
}
