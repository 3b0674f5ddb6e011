package projectionbench.harness.watch.present;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import projectionbench.harness.io.AtomicFiles;
import projectionbench.harness.present.ReportFiles;
import projectionbench.harness.present.Terminal;
import projectionbench.harness.present.page.Templates;
import projectionbench.harness.present.text.Table;
import projectionbench.harness.present.text.Text;
import projectionbench.harness.watch.analyse.Line;
import projectionbench.harness.watch.analyse.WatchedJob;
import projectionbench.harness.watch.store.Site;

/** Two watched runs of a job, side by side. It gives no verdict. */
public record WatchComparison(WatchedJob before, WatchedJob after) {
  private static final int ROWS_IN_TERMINAL = 10;
  private static final String NO_PROOF =
      "One run of each is no proof: times vary from run to run, while the counts of calls do not.";

  public String terminal() {
    List<Table> tables =
        List.of(times(), operations().first(ROWS_IN_TERMINAL, "each run's lines.csv"));
    return Text.toPrintableLine(headline()) + "\n\n" + Terminal.text(tables, cautions());
  }

  public void write(Path folder) {
    ReportFiles.requireReplaceable(folder);
    Map<String, Object> view =
        Map.of(
            "title", "Two watched runs",
            "headline", headline(),
            "cautions", cautions(),
            "findings", List.of(),
            "tables", List.of(times(), operations()),
            "footnote", "",
            "files", List.of());
    AtomicFiles.replace(folder.resolve("index.html"), Templates.html("watch", view));
  }

  private String headline() {
    return "Planning went from %s to %s, and the whole job from %s to %s."
        .formatted(
            time(before.planning()),
            time(after.planning()),
            time(before.wall()),
            time(after.wall()));
  }

  private List<String> cautions() {
    return Stream.of(
            Stream.of(NO_PROOF),
            JobText.cautions(before).stream().map(each -> "Before: " + each),
            JobText.cautions(after).stream().map(each -> "After: " + each))
        .flatMap(each -> each)
        .toList();
  }

  private Table times() {
    List<JobText.Part> old = JobText.parts(before);
    List<JobText.Part> now = JobText.parts(after);
    Stream<Table.Row> parts =
        IntStream.range(0, old.size())
            .filter(i -> old.get(i).millis() + now.get(i).millis() > 0)
            .mapToObj(i ->
                JobText.row(
                    old.get(i).name(),
                    time(old.get(i).millis()),
                    time(now.get(i).millis()),
                    change(now.get(i).millis() - old.get(i).millis())));
    Stream<Table.Row> facts =
        Stream.of(
            JobText.row(
                "findings", "" + before.findings().size(), "" + after.findings().size(), ""),
            JobText.row(
                "Spark",
                String.join(", ", before.sparkVersions()),
                String.join(", ", after.sparkVersions()),
                ""));
    return new Table(
        "The job",
        List.of("", "before", "after", "change"),
        Stream.concat(parts, facts).toList(),
        "");
  }

  /** An edit moves lines, so calls are matched by their file and operation. */
  private Table operations() {
    Map<Site, List<Line>> old = byOperation(before, after);
    Map<Site, List<Line>> now = byOperation(after, before);
    ToLongFunction<Site> change = it -> sum(now, it, Line::planning) - sum(old, it, Line::planning);
    List<Table.Row> rows =
        Stream.concat(old.keySet().stream(), now.keySet().stream())
            .distinct()
            .sorted()
            .sorted(Comparator.comparingLong(site -> -Math.abs(change.applyAsLong(site))))
            .map(site ->
                JobText.row(
                    site.isKnown() ? site.file() : "(no line)",
                    site.operation(),
                    "%,d to %,d"
                        .formatted(sum(old, site, Line::calls), sum(now, site, Line::calls)),
                    time(sum(old, site, Line::planning)),
                    time(sum(now, site, Line::planning)),
                    change(change.applyAsLong(site))))
            .toList();
    return new Table(
        "Planning by file and operation",
        List.of("file", "operation", "calls", "before", "after", "change"),
        rows,
        "");
  }

  /** Files that only one run has are taken together, so that a renamed copy of a job matches. */
  private static Map<Site, List<Line>> byOperation(WatchedJob job, WatchedJob other) {
    Set<String> shared = other.lines().stream().map(line -> line.site().file()).collect(toSet());
    UnaryOperator<String> name = file -> shared.contains(file) ? file : "(other files)";
    return job.lines().stream()
        .collect(
            groupingBy(it -> new Site(name.apply(it.site().file()), 0, it.site().operation())));
  }

  private static long sum(Map<Site, List<Line>> lines, Site site, ToLongFunction<Line> figure) {
    return lines.getOrDefault(site, List.of()).stream().mapToLong(figure).sum();
  }

  private static String change(long millis) {
    return (millis < 0 ? "-" : "+") + time(Math.abs(millis));
  }

  private static String time(long millis) {
    return Text.duration((double) millis);
  }
}
