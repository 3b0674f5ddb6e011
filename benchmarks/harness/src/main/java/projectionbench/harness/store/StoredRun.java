package projectionbench.harness.store;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Plan;

/** All that a run's folder knows. Every other file in it is drawn from this. */
public record StoredRun(Manifest manifest, List<Observation> observations) {
  public static final String MANIFEST = "run.json";
  public static final String SAMPLES = "samples.csv";

  public static StoredRun read(Path folder) {
    if (!Files.isRegularFile(folder.resolve(MANIFEST))) {
      throw new BadInput(folder + " is not a run folder: it has no " + MANIFEST);
    }
    Manifest manifest = ManifestFile.read(folder.resolve(MANIFEST));
    Plan plan = manifest.plan();
    List<Observation> observations = SamplesFile.read(folder.resolve(SAMPLES), plan);
    if (plan.purpose() == Plan.Purpose.RUN && !isComplete(plan, observations)) {
      manifest = manifest.with(plan, manifest.learned().unfinished());
    }
    return new StoredRun(manifest, observations);
  }

  private static boolean isComplete(Plan plan, List<Observation> observations) {
    Map<Cell, Integer> forks = new HashMap<>();
    int wanted = plan.method().forks();
    for (Observation seen : observations) {
      forks.merge(seen.cell(), seen.status() == Status.OK ? 1 : wanted, Integer::sum);
    }
    return plan.cells().stream().allMatch(cell -> forks.getOrDefault(cell, 0) >= wanted);
  }

  /** Writes the two files. Each is replaced whole or not at all. */
  public void write(Path folder) {
    SamplesFile.write(folder.resolve(SAMPLES), observations);
    ManifestFile.write(folder.resolve(MANIFEST), manifest);
  }
}
