package projectionbench.harness.present.site;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import projectionbench.harness.io.AtomicFiles;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.present.Report;
import projectionbench.harness.present.page.Templates;
import projectionbench.harness.present.text.Text;
import projectionbench.harness.store.Machine;
import projectionbench.harness.store.Manifest;
import projectionbench.harness.store.Publication;
import projectionbench.harness.store.StoredRun;

/** A static site of runs, with a history for each machine. */
public final class Site {
  private static final String MARKER = "projection-bench-site.txt";
  private static final String RUNS = "runs";

  private Site() {}

  /** A run of the site. */
  record Entry(String id, Path folder, Manifest manifest) {
    String started() {
      return Text.moment(manifest.started());
    }

    /** Several if the run was joined from shards that ran on different machines. */
    Stream<Machine> machines() {
      return manifest.plan().cases().stream()
          .map(benchCase -> manifest.machineOf(benchCase.workload()))
          .distinct();
    }
  }

  /** What site.html shows. */
  record Index(String title, List<MachineSite.View> machines) {}

  /**
   * Adds the runs to the site. Earlier runs stay, and a run that is there already is replaced.
   * Nothing is published but run.json, samples.csv and the report made from them.
   *
   * @param withPlans whether to publish the plans, rewrites and errors of a user's pipeline or
   *     input
   * @return the runs that were published without them
   */
  public static List<Path> publish(List<Path> runFolders, Path site, boolean withPlans) {
    PublishedRuns runs = new PublishedRuns(site.resolve(RUNS));
    List<Path> shortened = new ArrayList<>();
    for (Path folder : runFolders) {
      StoredRun run = StoredRun.read(folder);
      runs.add(Publication.of(run, withPlans), folder);
      if (!withPlans && Publication.hasOwnData(run.manifest().plan())) {
        shortened.add(folder);
      }
    }
    if (!Files.exists(site.resolve(MARKER))) {
      requireEmpty(site);
      AtomicFiles.replace(
          site.resolve(MARKER), "projection-bench publish adds runs to this folder.\n");
      AtomicFiles.replace(site.resolve(".nojekyll"), "");
    }
    Map<Machine, List<Entry>> byMachine = new LinkedHashMap<>();
    for (Entry entry : runs.write()) {
      entry
          .machines()
          .forEach(it -> byMachine.computeIfAbsent(it, key -> new ArrayList<>()).add(entry));
    }
    List<MachineSite.View> machines = new ArrayList<>();
    byMachine.forEach(
        (machine, entries) -> machines.add(MachineSite.write(site, machine, entries)));
    AtomicFiles.replace(
        site.resolve(Report.PAGE),
        Templates.html("site", new Index("Spark projection benchmarks", machines)));
    return shortened;
  }

  /** A checkout of an empty branch counts as empty. */
  private static void requireEmpty(Path site) {
    String[] others = site.toFile().list((parent, name) -> !name.equals(".git"));
    if (others == null ? Files.exists(site) : others.length > 0) {
      throw new BadInput(
          site + " is neither empty nor a projection-bench site. Choose another folder");
    }
  }
}
