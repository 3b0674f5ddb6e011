package projectionbench.harness.watch.analyse;

import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import projectionbench.harness.watch.store.Recording;
import projectionbench.harness.watch.store.Recording.Action;
import projectionbench.harness.watch.store.Recording.Phase;
import projectionbench.harness.watch.store.Recording.Status;
import projectionbench.harness.watch.store.Site;
import projectionbench.harness.watch.store.WatchFolder.Outcome;

/**
 * Where a job's time went, in milliseconds.
 *
 * @param planning the time in which at least one thread was planning
 * @param tasks the time in which at least one task was running or waiting to
 * @param lines the costliest first
 * @param findings those that are worth acting on, the costliest first
 */
public record WatchedJob(
    List<Recording> recordings,
    Optional<Outcome> outcome,
    long wall,
    long planning,
    long tasks,
    List<Line> lines,
    List<Finding> findings) {
  private static final double LEAST_MILLIS = 1000;
  private static final double LEAST_SHARE = 0.02;
  private static final int FEWEST_LOOP_CALLS = 10;

  /** A JVM's first plans take a second or two, for loading classes. */
  private static final double LEAST_UNEXPLAINED_MILLIS = 5000;

  private static final double LEAST_UNEXPLAINED_SHARE = 0.1;

  public static WatchedJob of(List<Recording> recordings, Optional<Outcome> outcome) {
    Timeline planning = new Timeline();
    Timeline tasks = new Timeline();
    List<DriverTimes> drivers =
        recordings.stream().map(each -> DriverTimes.of(each, planning, tasks)).toList();
    long wall = wall(recordings, outcome);
    List<Line> lines = Line.of(drivers);

    // Threads that plan at once lose less of the wall time than the sum of their times.
    long sum = lines.stream().mapToLong(Line::planning).sum();
    double factor = sum == 0 ? 1 : Math.min(1, (double) planning.millis() / sum);
    double least = Math.max(LEAST_MILLIS, LEAST_SHARE * wall);
    List<Finding> traps =
        drivers.stream()
            .flatMap(Traps::in)
            .map(each -> each.scaled(Math.min(factor, wall / Math.max(1, each.millis()))))
            .filter(each -> each.millis() >= least)
            .toList();
    Set<Site> explained = traps.stream().flatMap(each -> each.sites().stream()).collect(toSet());
    double leastUnexplained = Math.max(LEAST_UNEXPLAINED_MILLIS, LEAST_UNEXPLAINED_SHARE * wall);
    Stream<Finding> others =
        lines.stream()
            .filter(line -> !explained.contains(line.site()))
            .map(line -> other(line).scaled(factor))
            .filter(
                it -> it.millis() >= (it.trap() instanceof Trap.Loop ? least : leastUnexplained));
    List<Finding> findings =
        Stream.concat(traps.stream(), others)
            .filter(each -> each.sites().stream().allMatch(Site::isKnown))
            .sorted(Comparator.comparingDouble(Finding::millis).reversed())
            .toList();
    return new WatchedJob(
        recordings, outcome, wall, planning.millis(), tasks.millis(), lines, findings);
  }

  /** The planning of all threads, added up. */
  public long planningOfThreads() {
    return lines.stream().mapToLong(Line::planning).sum();
  }

  /** The part of {@link #planningOfThreads} that has no line of the job. */
  public long planningWithoutLine() {
    return lines.stream().filter(line -> !line.site().isKnown()).mapToLong(Line::planning).sum();
  }

  /** A figure of the recorder's, added up over the drivers. */
  public long total(ToLongFunction<Status> figure) {
    return recordings.stream().map(Recording::status).mapToLong(figure).sum();
  }

  public boolean isComplete() {
    return recordings.stream().allMatch(each -> each.status().exited());
  }

  public List<String> sparkVersions() {
    return recordings.stream().map(each -> each.driver().spark()).distinct().sorted().toList();
  }

  private static Finding other(Line line) {
    Trap trap =
        line.calls() < FEWEST_LOOP_CALLS
            ? new Trap.Unexplained()
            : line.site().isOnLibraryChain()
                ? new Trap.LibraryLoop(line.calls())
                : new Trap.Loop(line.calls(), line.optimization() > 0);
    return new Finding(trap, List.of(line.site()), line.planning(), OptionalDouble.empty());
  }

  /** From the start of the command, or else of each driver, to the last thing that was recorded. */
  private static long wall(List<Recording> recordings, Optional<Outcome> outcome) {
    Timeline wall = new Timeline();
    outcome.ifPresent(command -> wall.add(command.start(), command.end()));
    for (Recording each : recordings) {
      // A Python job's JVM outlives the command for a moment, which is no part of its time.
      LongStream ends =
          Stream.of(
                  each.phases().stream().mapToLong(Phase::end),
                  each.actions().stream().mapToLong(Action::end),
                  each.tasks().stream().mapToLong(Recording.Tasks::end),
                  LongStream.of(outcome.isEmpty() ? each.status().end() : 0))
              .flatMapToLong(stream -> stream);
      wall.add(each.driver().start(), ends.max().orElse(0));
    }
    return wall.millis();
  }
}
