package projectionbench.harness.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import projectionbench.harness.io.AtomicFiles;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.store.Manifest.Learned;

/** A run that is being measured. Each method has written to disk when it returns. */
public final class RunFolder implements AutoCloseable {
  private static final String LOCK = ".lock";

  private final Path path;
  private final FileChannel lock;
  private final List<Observation> observations = new ArrayList<>();
  private final Map<Cell, List<Observation>> byCell = new HashMap<>();
  private final Map<String, String> physicalPlans;
  private final long earlierSeconds;
  private final long openedNanos = System.nanoTime();
  private Manifest manifest;

  private RunFolder(Path path, FileChannel lock, StoredRun run) {
    this.path = path;
    this.lock = lock;
    manifest = run.manifest();
    physicalPlans = new HashMap<>(manifest.learned().physicalPlans());
    earlierSeconds = manifest.learned().wallSeconds();
    run.observations().forEach(this::remember);
  }

  /** Starts the wanted run in the folder, or resumes it. Any other content is refused. */
  public static RunFolder open(Path path, Manifest wanted) {
    // Once before the lock, so that a refused folder is left untouched.
    existing(path, wanted);
    FileChannel lock = lock(path);
    StoredRun run = existing(path, wanted).orElse(new StoredRun(wanted, List.of()));
    // Rewriting drops a torn last line, which the next row would otherwise join.
    run.write(path);
    return new RunFolder(path, lock, run);
  }

  /** Refuses a folder that another process is measuring into. */
  public static void requireIdle(Path path) throws IOException {
    if (Files.exists(path.resolve(LOCK))) {
      lock(path).close();
    }
  }

  /** Stores a whole run in a folder that is empty, or already holds the same run. */
  public static void copy(StoredRun run, Path path) {
    if (!existing(path, run.manifest()).orElse(run).equals(run)) {
      throw new BadInput(path + " holds another run. Choose another --out");
    }
    run.write(path);
  }

  private static FileChannel lock(Path path) {
    try {
      FileChannel lock =
          FileChannel.open(Files.createDirectories(path).resolve(LOCK), CREATE, WRITE);
      if (lock.tryLock() == null) {
        lock.close();
        throw new BadInput(
            path + " is in use by another run. Wait for it, or choose another --out");
      }
      return lock;
    } catch (IOException e) {
      throw AtomicFiles.cannotWrite(path, e);
    }
  }

  /** What the folder holds of the wanted run. Throws if it holds anything else. */
  public static Optional<StoredRun> existing(Path path, Manifest wanted) {
    if (Files.exists(path.resolve(StoredRun.MANIFEST))) {
      return Optional.of(Resumption.of(path, StoredRun.read(path), wanted));
    }
    if (Files.isRegularFile(path)) {
      throw new BadInput(path + " is a file, not a folder");
    }
    for (String name : ArrayUtils.nullToEmpty(path.toFile().list())) {
      boolean leftByAKill =
          name.equals(LOCK)
              || name.matches("\\..*\\.partial")
              || (name.equals(StoredRun.SAMPLES) && SamplesFile.isOnlyAHeader(path.resolve(name)));
      if (!leftByAKill) {
        throw new BadInput(path + " holds other files, such as " + name + ". Choose another --out");
      }
    }
    return Optional.empty();
  }

  public Path path() {
    return path;
  }

  public Manifest manifest() {
    return manifest;
  }

  public StoredRun snapshot() {
    return new StoredRun(manifest, List.copyOf(observations));
  }

  public List<Observation> observations(Cell cell) {
    return byCell.getOrDefault(cell, List.of());
  }

  /** Whether the cell has failed, or has been measured in that round. */
  public boolean isDone(Cell cell, int round) {
    return observations(cell).stream()
        .anyMatch(seen -> seen.round() == round || seen.status() != Status.OK);
  }

  public void add(Observation observation) {
    SamplesFile.append(path.resolve(StoredRun.SAMPLES), observation);
    remember(observation);
  }

  public void learn(RuntimeId runtime, Environment environment) {
    Environment earlier = manifest.environment(runtime).orElse(environment);
    if (!earlier.jdk().equals(environment.jdk())) {
      throw new BadInput(
          "%s measured %s on JDK %s, not %s. Choose another --out"
              .formatted(path, runtime, earlier.jdk(), environment.jdk()));
    }
    Map<String, Environment> all = new HashMap<>(manifest.learned().environments());
    all.put(runtime.toString(), environment);
    save(manifest.plan(), all, manifest.learned().explanations(), false);
  }

  /** What is known of the cell's strategy on its runtime, at any size. */
  public Optional<Explanation> explanation(Cell cell) {
    return manifest.learned().explanations().stream()
        .filter(known -> known.cell().runtime().equals(cell.runtime()))
        .filter(known ->
            known.cell().benchCase().at(cell.benchCase().params()).equals(cell.benchCase()))
        .findFirst();
  }

  /** A strategy's plan and its rewrites come from different calls, and are kept together. */
  public void learn(Explanation news) {
    List<Explanation> all = new ArrayList<>(manifest.learned().explanations());
    Explanation known = explanation(news.cell()).orElse(news);
    Explanation withPlan = news.plan().isEmpty() ? known : news;
    all.remove(known);
    all.add(
        new Explanation(
            withPlan.cell(),
            withPlan.plan(),
            (news.rewrites().isEmpty() ? known : news).rewrites()));
    save(manifest.plan(), manifest.learned().environments(), all, false);
  }

  public void learnPhysicalPlan(Cell cell, String text) {
    physicalPlans.put(cell.toString(), text);
    save(
        manifest.plan(),
        manifest.learned().environments(),
        manifest.learned().explanations(),
        false);
  }

  /** For a search, which finds its next case or runtime as it goes. */
  public void extend(Plan plan) {
    save(plan, manifest.learned().environments(), manifest.learned().explanations(), false);
  }

  public void finish() {
    Learned learned = manifest.learned();
    if (!learned.finished()) {
      save(manifest.plan(), learned.environments(), learned.explanations(), true);
    }
  }

  private void save(
      Plan plan, Map<String, Environment> environments, List<Explanation> plans, boolean finished) {
    long seconds = earlierSeconds + (System.nanoTime() - openedNanos) / 1_000_000_000;
    manifest =
        manifest.with(
            plan, new Learned(environments, plans, Map.copyOf(physicalPlans), seconds, finished));
    ManifestFile.write(path.resolve(StoredRun.MANIFEST), manifest);
  }

  private void remember(Observation observation) {
    observations.add(observation);
    byCell.computeIfAbsent(observation.cell(), cell -> new ArrayList<>()).add(observation);
  }

  @Override
  public void close() {
    try (lock) {
      Files.deleteIfExists(path.resolve(LOCK));
    } catch (IOException e) {
      throw AtomicFiles.cannotWrite(path, e);
    }
  }
}
