package projectionbench.harness.present;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Gate;
import projectionbench.harness.analyse.GateResult;
import projectionbench.harness.analyse.Side;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.analyse.Verdict;
import projectionbench.harness.io.AtomicFiles;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Workload;
import projectionbench.harness.present.chart.ChartFolder;
import projectionbench.harness.present.chart.ChartSelection;
import projectionbench.harness.present.export.CsvFiles;
import projectionbench.harness.present.export.FlameGraphs;
import projectionbench.harness.present.export.JmhJson;
import projectionbench.harness.present.page.AdviceCard;
import projectionbench.harness.present.page.CellTable;
import projectionbench.harness.present.page.ComparisonView;
import projectionbench.harness.present.page.Templates;
import projectionbench.harness.present.page.WorkloadView;
import projectionbench.harness.present.text.Captions;
import projectionbench.harness.present.text.ComparisonTables;
import projectionbench.harness.present.text.Conditions;
import projectionbench.harness.present.text.GateText;
import projectionbench.harness.present.text.PipelineAdvice;
import projectionbench.harness.present.text.Recommendation;
import projectionbench.harness.present.text.ReleaseHistory;
import projectionbench.harness.present.text.Rewrite;
import projectionbench.harness.present.text.RunTables;
import projectionbench.harness.present.text.Table;
import projectionbench.harness.present.text.Text;
import projectionbench.harness.store.Profiles;
import projectionbench.harness.store.StoredRun;

/** Writes every report file of a run, from its run.json and samples.csv alone. */
public final class Report {
  public static final String PAGE = "index.html";

  private static final String SUMMARY = "summary.md";
  private static final String COMPARISON = "comparison.csv";

  private static final int FAILURES_SHOWN = 10;

  private Report() {}

  /** What report.html shows. A comparison of two runs has no answers, workloads or cells. */
  record Page(
      String title,
      String lead,
      boolean onSite,
      List<String> history,
      List<String> gate,
      List<String> cautions,
      List<AdviceCard> answers,
      List<Table> limits,
      List<Table> failures,
      List<ComparisonView> comparisons,
      List<WorkloadView> workloads,
      @Nullable CellTable cells,
      List<FlameGraphs.Link> flameGraphs,
      List<Conditions> conditions,
      List<String> files) {}

  /** What summary.md shows. */
  record Summary(
      String title,
      List<String> history,
      List<String> gate,
      List<String> cautions,
      List<ComparisonView> comparisons,
      List<Recommendation> pipeline,
      List<Table> tables,
      String footer) {}

  /** Replaces an earlier report, and leaves other files alone. */
  public static void write(Analysis run, Path folder) {
    write(run, folder, Map.of());
  }

  /** The same for a run on a site, given the link to each workload's stable chart addresses. */
  public static void write(Analysis run, Path folder, Map<String, String> stableCharts) {
    ReportFiles.requireReplaceable(folder, run.manifest());
    List<Comparison> comparisons = run.comparisons(Verdict.DEFAULT_THRESHOLD);
    Map<String, String> files = new LinkedHashMap<>();
    files.put("summary.csv", CsvFiles.summary(run));
    files.put("scaling.csv", CsvFiles.scaling(run));
    files.putAll(comparisonFiles(comparisons));
    files.put("jmh.json", JmhJson.of(run));
    files.put(SUMMARY, summary(run, comparisons));
    files.forEach((name, text) -> AtomicFiles.replace(folder.resolve(name), text));

    List<Slice> featured = Slice.featured(run);
    featured.stream()
        .filter(slice -> slice.workload().name().equals(Workload.PIPELINE))
        .forEach(pipeline -> Rewrite.write(Rewrite.of(pipeline), folder));
    ChartFolder charts = new ChartFolder(folder);
    ChartSelection gallery = new ChartSelection(run, comparisons);
    Page page =
        new Page(
            title(run),
            Text.moment(run.manifest().started()) + " · " + conditions(run),
            !stableCharts.isEmpty(),
            ReleaseHistory.of(comparisons),
            describeDefaultGate(run, comparisons),
            withFontAdvice(RunTables.cautions(run)),
            advises(run) ? featured.stream().map(AdviceCard::of).toList() : List.of(),
            limits(run),
            RunTables.failures(run, FAILURES_SHOWN),
            ComparisonView.of(comparisons, charts),
            featured.stream()
                .map(slice ->
                    WorkloadView.of(
                        slice,
                        charts.draw(gallery.of(slice)),
                        stableCharts.getOrDefault(slice.workload().name(), "")))
                .toList(),
            CellTable.of(run, comparisons),
            FlameGraphs.ofRun(run, comparisons, folder),
            List.of(Conditions.of(run)),
            Stream.concat(files.keySet().stream(), Stream.of(StoredRun.SAMPLES, StoredRun.MANIFEST))
                .toList());
    AtomicFiles.replace(folder.resolve(PAGE), Templates.html("report", page));
    charts.removeStale();
  }

  /** Writes the report of a comparison. The folder must be empty or hold an earlier one. */
  public static void writeComparison(
      List<Comparison> comparisons, Gate gate, Profiles baseline, Profiles candidate, Path folder) {
    boolean earlierComparison =
        Files.exists(folder.resolve(COMPARISON))
            && !Files.exists(folder.resolve(StoredRun.MANIFEST));
    if (!earlierComparison && ArrayUtils.isNotEmpty(folder.toFile().list())) {
      throw new BadInput(folder + " holds other files. Choose another --out");
    }
    ReportFiles.requireReplaceable(folder);
    List<Side> sides =
        comparisons.stream().flatMap(it -> Stream.of(it.baseline(), it.candidate())).toList();
    List<String> cautions =
        sides.stream()
            .filter(side -> !side.run().manifest().learned().finished())
            .map(side -> side + " is from an unfinished run.")
            .distinct()
            .toList();

    Map<String, String> files = comparisonFiles(comparisons);
    var views = ComparisonView.of(comparisons, null);
    List<String> history = ReleaseHistory.of(comparisons);
    List<String> gateText = List.of(GateText.describeWithOptions(GateResult.of(gate, comparisons)));
    var summary =
        new Summary("Comparison", history, gateText, cautions, views, List.of(), List.of(), "");
    files.put(SUMMARY, Templates.markdown("summary", summary));
    files.forEach((name, text) -> AtomicFiles.replace(folder.resolve(name), text));
    ChartFolder charts = new ChartFolder(folder);
    Page page =
        new Page(
            comparisons.stream().map(ComparisonTables::title).collect(joining("; ")),
            "",
            false,
            history,
            gateText,
            withFontAdvice(cautions),
            List.of(),
            List.of(),
            List.of(),
            ComparisonView.of(comparisons, charts),
            List.of(),
            null,
            FlameGraphs.ofChanges(comparisons, baseline, candidate, folder),
            sides.stream().map(side -> Conditions.of(side.run())).distinct().toList(),
            List.copyOf(files.keySet()));
    AtomicFiles.replace(folder.resolve(PAGE), Templates.html("report", page));
    charts.removeStale();
  }

  private static Map<String, String> comparisonFiles(List<Comparison> comparisons) {
    Map<String, String> files = new LinkedHashMap<>();
    if (!comparisons.isEmpty()) {
      files.put(COMPARISON, CsvFiles.comparison(comparisons));
      files.put("groups.csv", CsvFiles.groups(comparisons));
    }
    return files;
  }

  private static String summary(Analysis run, List<Comparison> comparisons) {
    List<Table> tables = new ArrayList<>(limits(run));
    var pipeline = PipelineAdvice.of(run).filter(advice -> advises(run)).stream().toList();
    if (advises(run) && pipeline.isEmpty()) {
      tables.addAll(RunTables.winners(run));
    }
    tables.addAll(RunTables.failures(run, FAILURES_SHOWN));
    var views = ComparisonView.of(comparisons, null);
    var summary =
        new Summary(
            title(run),
            ReleaseHistory.of(comparisons),
            describeDefaultGate(run, comparisons),
            RunTables.cautions(run),
            views,
            pipeline,
            tables,
            conditions(run));
    return Templates.markdown("summary", summary);
  }

  /** Returns the result of the gate that the run was measured for; none without a comparison. */
  private static List<String> describeDefaultGate(Analysis run, List<Comparison> comparisons) {
    if (comparisons.isEmpty() || !advises(run)) {
      return List.of();
    }
    Gate gate = run.plan().method().mode() == Method.Mode.STEADY ? Gate.STEADY : Gate.TIME;
    return List.of(GateText.describeWithOptions(GateResult.of(gate, comparisons)));
  }

  private static boolean advises(Analysis run) {
    return run.plan().purpose() == Plan.Purpose.RUN;
  }

  private static String title(Analysis run) {
    return run.plan().suite() + " on Spark " + Text.runtimes(run.plan());
  }

  private static String conditions(Analysis run) {
    return Captions.conditions(
        run.plan().runtimeIds().stream().map(run::side).toList(), run.results());
  }

  private static List<Table> limits(Analysis run) {
    return run.plan().purpose() == Plan.Purpose.LIMITS ? RunTables.limits(run) : List.of();
  }

  private static List<String> withFontAdvice(List<String> cautions) {
    return Stream.concat(cautions.stream(), ChartFolder.whyNoCharts().stream()).toList();
  }
}
