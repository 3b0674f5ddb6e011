package projectionbench.harness.present.site;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.analyse.Verdict;
import projectionbench.harness.io.AtomicFiles;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Workload;
import projectionbench.harness.present.Report;
import projectionbench.harness.present.chart.Chart;
import projectionbench.harness.present.chart.ChartFolder;
import projectionbench.harness.present.chart.ChartSelection;
import projectionbench.harness.present.chart.HistoryChart;
import projectionbench.harness.present.chart.RatioCharts;
import projectionbench.harness.present.page.AdviceCard;
import projectionbench.harness.present.page.Templates;
import projectionbench.harness.present.text.Captions;
import projectionbench.harness.present.text.ComparisonTables;
import projectionbench.harness.present.text.Text;
import projectionbench.harness.store.Machine;
import projectionbench.harness.store.Manifest;
import projectionbench.harness.store.StoredRun;

/** One machine's part of a site. It shows only times from that machine. */
final class MachineSite {
  private static final int RUNS_IN_A_HISTORY = 20;

  private MachineSite() {}

  /** What site.html and machine.html show of a machine. */
  record View(
      String title,
      String link,
      List<Line> runs,
      List<Card> answers,
      List<String> cautions,
      List<ChartFolder.Drawn> charts,
      List<Group> latest) {}

  /** A row of the list of runs. */
  record Line(
      String id, String started, String suite, String runtimes, String note, List<Card> cards) {}

  /** The newest recommendation for a workload, and the run that it is from. */
  record Card(AdviceCard card, String cardId, String runId, String runStarted) {}

  /** The charts of a workload, or of the comparisons between runtimes. */
  record Group(String heading, String anchor, List<Latest> members) {}

  /** A chart whose address always shows the newest run. */
  record Latest(String name, String finding, String runId, String runStarted) {}

  private record Past(Site.Entry entry, Analysis run, List<Slice> slices) {}

  /** Writes the machine's page and charts. The entries are its runs, newest first. */
  static View write(Path site, Machine machine, List<Site.Entry> entries) {
    String link = link(machine);
    Path folder = site.resolve(link);
    List<Past> recent =
        entries.stream().limit(RUNS_IN_A_HISTORY).map(entry -> read(entry, machine)).toList();
    // A finished run is preferred to a newer one that is unfinished.
    List<Past> bestFirst =
        recent.stream()
            .sorted(Comparator.comparing(past -> !past.run.manifest().learned().finished()))
            .toList();
    List<Slice> slices = new ArrayList<>();
    Map<String, Slice> newest = new LinkedHashMap<>();
    List<Card> cards = new ArrayList<>();
    for (Past past : bestFirst) {
      for (Slice slice :
          past.run.plan().purpose() == Plan.Purpose.RUN ? past.slices : List.<Slice>of()) {
        slices.add(slice);
        if (newest.putIfAbsent(slice.workload().name(), slice) == null) {
          String id = Text.checksum(link) + "-" + Text.slug(slice.workload().name());
          cards.add(new Card(AdviceCard.of(slice), id, past.entry.id(), past.entry.started()));
        }
      }
    }
    List<Analysis> runs = recent.stream().map(Past::run).toList();
    ChartFolder charts = new ChartFolder(folder);
    View view =
        new View(
            machine.toString(),
            link,
            entries.stream().map(entry -> line(entry, cards)).toList(),
            cards,
            cautions(newest.values()),
            charts.draw(HistoryChart.of(slices, runs)),
            copyLatest(bestFirst, folder.resolve("latest")));
    AtomicFiles.replace(folder.resolve(Report.PAGE), Templates.html("machine", view));
    charts.removeStale();
    return view;
  }

  /** Returns the link from a run's page to the stable addresses of each workload's charts. */
  static Map<String, String> stableCharts(Manifest run) {
    Map<String, String> links = new TreeMap<>();
    for (Workload workload : run.plan().workloads()) {
      String page = link(run.machineOf(workload.name())) + "/" + Report.PAGE;
      links.put(workload.name(), "../../" + page + "#latest-" + Text.slug(workload.name()));
    }
    return links;
  }

  private static String link(Machine machine) {
    return "machines/" + Text.slug(machine.toString().toLowerCase(Locale.ROOT));
  }

  private static List<String> cautions(Collection<Slice> advised) {
    String names =
        advised.stream()
            .filter(slice -> !slice.side().run().manifest().timesWholeActions())
            .map(slice -> slice.workload().name())
            .collect(joining(", "));
    return names.isEmpty()
        ? List.of()
        : List.of(
            "The advice on %s is from a format 1 run. Its %s.".formatted(names, Captions.FORMAT_1));
  }

  private static Past read(Site.Entry entry, Machine machine) {
    Analysis run = Analysis.of(StoredRun.read(entry.folder()));
    Predicate<Slice> ranHere = it -> run.manifest().machineOf(it.workload().name()).equals(machine);
    return new Past(entry, run, Slice.featured(run).stream().filter(ranHere).toList());
  }

  private static Line line(Site.Entry entry, List<Card> cards) {
    Manifest run = entry.manifest();
    return new Line(
        entry.id(),
        entry.started(),
        run.plan().suite(),
        Text.runtimes(run.plan()),
        Text.join(
            "; ",
            Captions.method(run.plan().method()),
            run.timesWholeActions() ? "" : "format 1",
            run.learned().finished() ? "" : "unfinished",
            entry.machines().count() > 1 ? "some workloads ran on other machines" : ""),
        cards.stream().filter(card -> card.runId.equals(entry.id())).toList());
  }

  /** Copies each chart from the first run that has it. None is ever removed, so no link breaks. */
  private static List<Group> copyLatest(List<Past> runs, Path latest) {
    Set<String> copied = new HashSet<>();
    Map<String, List<Latest>> groups = new LinkedHashMap<>();
    for (Past past : runs) {
      charts(past)
          .forEach((heading, charts) -> {
            List<Latest> group = groups.computeIfAbsent(heading, key -> new ArrayList<>());
            for (Chart chart : charts) {
              if (!copied.contains(chart.name())
                  && ChartFolder.copy(chart, past.entry.folder(), latest)) {
                copied.add(chart.name());
                group.add(
                    new Latest(chart.name(), chart.title(), past.entry.id(), past.entry.started()));
              }
            }
          });
    }
    return groups.entrySet().stream()
        .map(it -> new Group(it.getKey(), Text.slug(it.getKey()), it.getValue()))
        .toList();
  }

  /** Returns a run's charts by workload, and then those of its comparisons. */
  private static Map<String, List<Chart>> charts(Past past) {
    List<Comparison> comparisons = past.run.comparisons(Verdict.DEFAULT_THRESHOLD);
    ChartSelection gallery = new ChartSelection(past.run, comparisons);
    Map<String, List<Chart>> charts = new LinkedHashMap<>();
    past.slices.forEach(slice -> charts.put(slice.workload().name(), gallery.of(slice)));
    if (past.run.manifest().shardMachines().isEmpty()) {
      comparisons.forEach(it -> charts.put(ComparisonTables.title(it), RatioCharts.of(it)));
    }
    return charts;
  }
}
