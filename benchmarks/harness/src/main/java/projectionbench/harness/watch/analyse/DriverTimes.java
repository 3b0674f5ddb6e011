package projectionbench.harness.watch.analyse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import projectionbench.harness.watch.store.Recording;
import projectionbench.harness.watch.store.Recording.Action;
import projectionbench.harness.watch.store.Recording.Phase;

/** One driver's phases and actions, with each moment of a thread given to only one of each. */
record DriverTimes(Recording recording, List<TimedPhase> phases, List<TimedAction> actions) {
  record TimedPhase(Phase phase, long millis) {
    boolean is(String type) {
      return phase.type().equals(type);
    }
  }

  record TimedAction(Action action, long millis) {}

  /** Since Spark 4, these infer a schema inside their analysis, by running tasks. */
  private static final Set<String> READS = Set.of("csv", "json", "load", "orc", "parquet", "xml");

  /** The phases come in the order in which they began. Adds them to the job's timelines. */
  static DriverTimes of(Recording recording, Timeline planning, Timeline tasks) {
    Timeline own = new Timeline();
    recording.tasks().forEach(each -> own.add(each.start(), each.end()));
    recording.tasks().forEach(each -> tasks.add(each.start(), each.end()));

    // Whatever is nested ends first, and so keeps its own time.
    List<TimedPhase> phases = new ArrayList<>();
    Map<Long, Timeline> threads = new HashMap<>();
    for (Phase phase :
        sorted(
            recording.phases(),
            Comparator.comparingLong(Phase::end).thenComparingLong(each -> -each.start()))) {
      Timeline thread = threads.computeIfAbsent(phase.thread(), id -> new Timeline());
      long millis = thread.add(phase.start(), phase.end());
      long reading =
          READS.contains(phase.operation()) ? own.overlap(phase.start(), phase.end()) : 0;
      planning.add(phase.start(), phase.end() - reading);
      phases.add(new TimedPhase(phase, Math.max(0, millis - reading)));
    }

    List<TimedAction> actions = new ArrayList<>();
    threads.clear();
    for (Action action : sorted(recording.actions(), Comparator.comparingLong(Action::end))) {
      Timeline thread = threads.computeIfAbsent(action.thread(), id -> new Timeline());
      actions.add(new TimedAction(action, thread.add(action.start(), action.end())));
    }
    return new DriverTimes(
        recording, sorted(phases, Comparator.comparingLong(each -> each.phase().id())), actions);
  }

  /** The analyses, each after those of the frames that it was built from. */
  List<TimedPhase> frames() {
    return phases.stream().filter(each -> each.is(Phase.ANALYSIS)).toList();
  }

  private static <T> List<T> sorted(List<T> list, Comparator<T> order) {
    return list.stream().sorted(order).toList();
  }
}
