package projectionbench.harness.present.site;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Plan;
import projectionbench.harness.present.Report;
import projectionbench.harness.present.text.Rewrite;
import projectionbench.harness.present.text.Text;
import projectionbench.harness.store.Manifest;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.Publication;
import projectionbench.harness.store.Resumption;
import projectionbench.harness.store.StoredRun;

/** A site's {@code runs} folder. Nothing on disk changes until {@link #write}. */
final class PublishedRuns {
  private final Path folder;
  private final Map<String, Manifest> manifests = new TreeMap<>(Comparator.reverseOrder());
  private final Map<String, StoredRun> unwritten = new TreeMap<>();

  PublishedRuns(Path folder) {
    this.folder = folder;
    for (String id : ArrayUtils.nullToEmpty(folder.toFile().list())) {
      if (Files.exists(folder.resolve(id).resolve(StoredRun.MANIFEST))) {
        StoredRun found = StoredRun.read(folder.resolve(id));
        StoredRun redacted = Publication.of(found, true);
        manifests.put(id, redacted.manifest());
        // An earlier projection-bench hid fewer settings, so its runs are redacted again.
        if (!redacted.equals(found)) {
          unwritten.put(id, redacted);
        }
      }
    }
  }

  /** A run that is on the site already keeps its address, and never loses a result. */
  void add(StoredRun run, Path source) {
    List<String> copies = copiesOf(run.manifest());
    for (String id : copies) {
      if (!results(run).containsAll(results(read(id)))) {
        throw new BadInput(
            "%s lacks results that %s has of the same run. Publish the whole run, or delete the site's copy first"
                .formatted(source, folder.resolve(id)));
      }
    }
    for (String id : copies.isEmpty() ? List.of(newId(run.manifest())) : copies) {
      manifests.put(id, run.manifest());
      unwritten.put(id, run);
    }
  }

  /** Writes the new and changed runs, and returns all the runs, newest first. */
  List<Site.Entry> write() {
    unwritten.forEach((id, run) -> {
      Path own = folder.resolve(id);
      // An earlier copy may have been published with its rewrites.
      Rewrite.write(List.of(), own);
      Report.write(Analysis.of(run), own, MachineSite.stableCharts(run.manifest()));
      // Last, so that a run whose report was cut short is not listed.
      run.write(own);
    });
    return manifests.entrySet().stream()
        .filter(run -> longestCopy(run.getValue()).equals(Optional.of(run.getKey())))
        .map(run -> new Site.Entry(run.getKey(), folder.resolve(run.getKey()), run.getValue()))
        .toList();
  }

  /** An earlier projection-bench published a run twice if it was resumed with more forks. */
  private Optional<String> longestCopy(Manifest run) {
    return copiesOf(run).stream()
        .max(
            Comparator.comparingInt(id -> manifests.getOrDefault(id, run).plan().method().forks()));
  }

  private List<String> copiesOf(Manifest run) {
    return manifests.entrySet().stream()
        .filter(entry -> Resumption.isSameRun(entry.getValue(), run))
        .map(Map.Entry::getKey)
        .toList();
  }

  private StoredRun read(String id) {
    StoredRun run = unwritten.get(id);
    return run == null ? StoredRun.read(folder.resolve(id)) : run;
  }

  /** Every outcome and every timed call. */
  private static Set<List<Object>> results(StoredRun run) {
    Set<List<Object>> results = new HashSet<>();
    for (Observation seen : run.observations()) {
      results.add(List.of(seen.cell(), seen.round(), seen.status()));
      seen.timings().forEach(call -> results.add(List.of(seen.cell(), seen.round(), call)));
    }
    return results;
  }

  private static String newId(Manifest run) {
    String time = StringUtils.left(run.started(), 19).replace('T', '-').replaceAll("[^0-9-]", "");
    Plan plan = run.plan();
    List<Object> identity =
        List.of(
            run.format(),
            run.started(),
            run.seed(),
            run.machine(),
            run.command(),
            plan.suite(),
            plan.shard(),
            plan.method(),
            plan.runtimes(),
            plan.cases(),
            new TreeMap<>(plan.inputs()));
    return time + "-" + Text.checksum(identity.toString());
  }
}
