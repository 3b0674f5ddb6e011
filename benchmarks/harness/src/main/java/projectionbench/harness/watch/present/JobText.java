package projectionbench.harness.watch.present;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import projectionbench.harness.present.text.Table;
import projectionbench.harness.present.text.Text;
import projectionbench.harness.watch.analyse.Line;
import projectionbench.harness.watch.analyse.WatchedJob;
import projectionbench.harness.watch.store.Recording.Status;

/** What the terminal and the page say of a job as a whole. */
final class JobText {
  private static final String NOTHING =
      "No Spark planning was recorded, so nothing is known of this job. It may have made no"
          + " DataFrame, used Spark Connect, run its driver elsewhere (as --deploy-mode cluster"
          + " does), or started Java from a script, which needs --every-jvm. See docs/watching.md.";

  private JobText() {}

  static String headline(WatchedJob job) {
    if (job.lines().isEmpty()) {
      return NOTHING;
    }
    String share =
        "Planning took %s of %s (%s)"
            .formatted(
                Text.duration((double) job.planning()),
                Text.duration((double) job.wall()),
                share(job.planning(), job.wall()));
    if (!job.findings().isEmpty()) {
      return share + ".";
    }
    return isHealthy(job)
        ? "Healthy. " + share + ", and no line is worth changing."
        : share + ". No trap was found in what was recorded.";
  }

  /** Only a whole record, most of which has lines, can clear a job. */
  static boolean isHealthy(WatchedJob job) {
    return !job.lines().isEmpty() && job.findings().isEmpty() && cautions(job).isEmpty();
  }

  static List<String> cautions(WatchedJob job) {
    List<String> cautions = new ArrayList<>();
    job.outcome()
        .filter(outcome -> outcome.exitStatus() != 0)
        .ifPresent(it -> cautions.add("The job ended with exit status " + it.exitStatus() + "."));
    if (!job.isComplete()) {
      cautions.add(
          "The driver was killed or is still running. What it was planning last is not counted.");
    }
    if (2 * job.planningWithoutLine() > job.planningOfThreads()) {
      cautions.add(
          "Most planning has no line of the job. That happens in a Spark Connect server, in a"
              + " stream, and in Python without projectionbench_watch. See docs/watching.md.");
    }
    if (job.total(Status::lost) > 0) {
      String failures =
          job.recordings().stream()
              .map(each -> each.status().failure())
              .distinct()
              .collect(joining(" "));
      cautions.add(
          "The recorder lost %s%s, so the times may be too low."
              .formatted(
                  Text.count(job.total(Status::lost), "event"),
                  failures.isBlank() ? "" : " (" + failures.strip() + ")"));
    }
    return cautions;
  }

  static Table lines(WatchedJob job) {
    long all = job.planningOfThreads();
    List<Table.Row> rows = job.lines().stream().map(line -> row(line, all)).toList();
    String title =
        all > 1.05 * job.planning()
            ? "Planning by line, added up over threads that ran at once"
            : "Planning by line";
    return new Table(title, List.of("line", "operation", "calls", "planning", "share"), rows, "");
  }

  private static Table.Row row(Line line, long all) {
    return row(
        FindingText.place(List.of(line.site())),
        line.site().operation(),
        Text.number((double) line.calls()),
        Text.duration((double) line.planning()),
        share(line.planning(), all));
  }

  /** The parts overlap, and leave out starting Spark and the job's own code. */
  static Table times(WatchedJob job) {
    List<Table.Row> rows = new ArrayList<>();
    for (Part part : parts(job)) {
      if (part.millis() > 0) {
        rows.add(
            row(
                part.name(),
                Text.duration((double) part.millis()),
                share(part.millis(), job.wall())));
      }
    }
    return new Table("Where the time went", List.of("", "time", "share"), rows, "");
  }

  record Part(String name, long millis) {}

  static List<Part> parts(WatchedJob job) {
    return List.of(
        new Part("whole job", job.wall()),
        new Part("planning", job.planning()),
        new Part("running tasks", job.tasks()),
        new Part("Python's own processor time", job.total(Status::pythonCpuMillis)));
  }

  static String overhead(WatchedJob job) {
    return "The recorder took %s on the job's threads, and %s on others."
        .formatted(
            Text.duration(job.total(Status::jobThreadMicros) / 1000.0),
            Text.duration(job.total(Status::backgroundMicros) / 1000.0));
  }

  static Table.Row row(String... fields) {
    return new Table.Row(List.of(fields), "");
  }

  private static String share(long part, long whole) {
    double percent = 100.0 * part / Math.max(1, whole);
    return part > 0 && percent < 1 ? "<1%" : String.format(Locale.ROOT, "%.0f%%", percent);
  }
}
