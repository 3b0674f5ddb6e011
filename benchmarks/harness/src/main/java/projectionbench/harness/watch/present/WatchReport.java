package projectionbench.harness.watch.present;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;
import projectionbench.harness.io.AtomicFiles;
import projectionbench.harness.io.Csv;
import projectionbench.harness.present.ReportFiles;
import projectionbench.harness.present.Terminal;
import projectionbench.harness.present.page.Templates;
import projectionbench.harness.present.text.Table;
import projectionbench.harness.present.text.Text;
import projectionbench.harness.redact.StoredCommand;
import projectionbench.harness.watch.analyse.Finding;
import projectionbench.harness.watch.analyse.Line;
import projectionbench.harness.watch.analyse.Trap;
import projectionbench.harness.watch.analyse.WatchedJob;

/** The files and the terminal text of a watched job. */
public final class WatchReport {
  private static final int LINES_IN_TERMINAL = 8;
  private static final int LINES_ON_PAGE = 200;
  private static final int FINDINGS_IN_TERMINAL = 5;
  private static final int WIDTH = 96;
  private static final List<String> CSV_HEADER =
      List.of(
          "file,line,operation,calls,planning_ms,analysis_ms,optimization_ms,physical_ms,action_ms"
              .split(",", -1));

  /** A finding as it is shown. The pipeline is a file's name, or empty. */
  private record Entry(int number, FindingText text, String pipeline, List<String> gaps) {}

  private final WatchedJob job;
  private final Path folder;
  private final List<Entry> entries = new ArrayList<>();
  private final List<CapturedPipeline> pipelines = new ArrayList<>();

  public WatchReport(WatchedJob job, Path folder) {
    this.job = job;
    this.folder = folder;
    for (Finding finding : job.findings()) {
      int number = entries.size() + 1;
      Optional<CapturedPipeline> pipeline =
          finding.trap() instanceof Trap.Chain chain
              ? Optional.of(new CapturedPipeline("chain-" + number, chain))
              : Optional.empty();
      pipeline.filter(CapturedPipeline::exists).ifPresent(pipelines::add);
      entries.add(
          new Entry(
              number,
              FindingText.of(finding),
              pipeline.filter(CapturedPipeline::exists).map(CapturedPipeline::fileName).orElse(""),
              pipeline.map(CapturedPipeline::gaps).orElse(List.of())));
    }
  }

  public void write() {
    ReportFiles.requireReplaceable(folder);
    AtomicFiles.replace(
        folder.resolve("lines.csv"),
        Csv.row(CSV_HEADER) + job.lines().stream().map(WatchReport::csv).collect(joining()));
    for (CapturedPipeline pipeline : pipelines) {
      // The user may have put the real literals or input into an earlier copy.
      if (!Files.exists(folder.resolve(pipeline.fileName()))) {
        AtomicFiles.replace(folder.resolve(pipeline.fileName()), pipeline.yaml());
      }
    }
    List<Table> tables =
        job.lines().isEmpty()
            ? List.of()
            : List.of(JobText.lines(job).first(LINES_ON_PAGE, "lines.csv"), JobText.times(job));
    String spark = String.join(" and ", job.sparkVersions());
    Map<String, Object> view =
        Map.of(
            "title",
            spark.isEmpty() ? "A watched job" : "A watched job on Spark " + spark,
            "headline",
            JobText.headline(job),
            "cautions",
            JobText.cautions(job),
            "findings",
            entries,
            "tables",
            tables,
            "footnote",
            job.lines().isEmpty() ? "" : JobText.overhead(job),
            "files",
            List.of("lines.csv"));
    AtomicFiles.replace(folder.resolve("index.html"), Templates.html("watch", view));
  }

  public String terminal() {
    if (JobText.isHealthy(job)) {
      return JobText.headline(job) + "\n";
    }
    List<String> blocks = new ArrayList<>();
    blocks.add(
        Stream.concat(Stream.of(JobText.headline(job)), JobText.cautions(job).stream())
            .map(each -> wrapped("", each))
            .collect(joining()));
    if (!job.lines().isEmpty()) {
      Table lines = JobText.lines(job).first(LINES_IN_TERMINAL, "lines.csv");
      blocks.add(Terminal.text(List.of(JobText.times(job), lines), List.of()));
    }
    entries.stream().limit(FINDINGS_IN_TERMINAL).map(this::terminal).forEach(blocks::add);
    if (entries.size() > FINDINGS_IN_TERMINAL) {
      blocks.add("And " + (entries.size() - FINDINGS_IN_TERMINAL) + " more in the report.\n");
    }
    return String.join("\n", blocks) + "\n";
  }

  private String terminal(Entry entry) {
    FindingText text = entry.text();
    String indent = "   ";
    String proof =
        entry.pipeline().isEmpty()
            ? ""
            : indent
                + "Measure it: projection-bench run --pipeline "
                + StoredCommand.quoted(folder.resolve(entry.pipeline()).toString())
                + "\n";
    return wrapped("", entry.number() + ". " + text.place())
        + wrapped(indent, text.problem())
        + wrapped(indent, "Fix: " + text.fix())
        + wrapped(indent, text.saving())
        + proof
        + entry.gaps().stream().map(gap -> wrapped(indent, gap)).collect(joining());
  }

  private static String wrapped(String indent, String text) {
    return indent + WordUtils.wrap(Text.toPrintableLine(text), WIDTH, "\n" + indent, false) + "\n";
  }

  private static String csv(Line line) {
    return Csv.row(
        List.of(
            line.site().file(),
            line.site().isKnown() ? line.site().line() : "",
            line.site().operation(),
            line.calls(),
            line.planning(),
            line.analysis(),
            line.optimization(),
            line.physical(),
            line.action()));
  }
}
