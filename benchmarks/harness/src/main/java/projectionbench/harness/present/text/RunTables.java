package projectionbench.harness.present.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import projectionbench.harness.analyse.Advice;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.Limit;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.analyse.Side;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.model.Workload;
import projectionbench.harness.store.Environment;
import projectionbench.harness.store.Status;

/** What one run found, as tables. */
public final class RunTables {
  private RunTables() {}

  /** Returns the recommended strategies, in a table for each runtime on which something worked. */
  public static List<Table> winners(Analysis run) {
    List<Table> tables = new ArrayList<>();
    for (RuntimeId id : run.plan().runtimeIds()) {
      var own = run.advice().stream().filter(it -> it.best().cell().runtime().equals(id));
      String header = "workload|usual way|takes|use|takes|speed-up (95%)|matters from";
      tables.addAll(Table.filled(Table.of("Spark " + id, header, own.map(it -> winner(run, it)))));
    }
    return tables;
  }

  private static Table.Row winner(Analysis run, Advice advice) {
    Result best = advice.best();
    Workload workload = run.plan().workload(best.benchCase().workload());
    Estimate gain = advice.speedUp();
    Advice.Threshold from = advice.mattersFrom();
    String faster = Findings.strategies(advice.faster());
    String asGood = Findings.strategies(advice.asGood());
    return Table.Row.of(
            best.benchCase().workload(),
            advice.usual().benchCase().strategy(),
            Text.timeOrStatus(advice.usual()),
            best.benchCase().strategy() + (Findings.isUnproven(advice) ? " (unproven)" : ""),
            Text.timeOrStatus(best),
            gain == null || best.equals(advice.usual()) ? "-" : Text.times(gain),
            from == null ? "-" : Text.size(from.axis(), from.size()))
        .with(
            Text.join(
                "; ",
                "at " + Text.sizes(workload, best.benchCase().params()),
                faster.isEmpty() ? "" : "faster here, but not at every size: " + faster,
                asGood.isEmpty() ? "" : "as good here: " + asGood,
                Findings.warnings(List.of(advice.usual(), best))));
  }

  /** Returns one table or none. Wrong answers come first, and skipped cells are only counted. */
  public static List<Table> failures(Analysis run, int rows) {
    List<Table.Row> failed =
        run.results().stream()
            .filter(Findings::triedAndFailed)
            .sorted(Comparator.comparing(each -> each.status() != Status.WRONG_RESULT))
            .map(RunTables::failure)
            .toList();
    long skipped = run.results().stream().filter(each -> each.status() == Status.SKIPPED).count();
    String title = Text.count(failed.size(), "cell") + " failed";
    title += skipped == 0 ? "" : ", " + Text.count(skipped, "larger cell") + " skipped";
    return Table.filled(
        Table.of(title, "status|Spark|case", failed.stream()).first(rows, "summary.csv"));
  }

  private static Table.Row failure(Result it) {
    return Table.Row.of(it.status(), it.cell().runtime(), it.benchCase()).with(it.message());
  }

  /** Returns one table, or none if the run has no results. */
  public static List<Table> limits(Analysis run) {
    String timeout = Text.duration((double) run.plan().method().timeoutMillis());
    var limits = run.plan().workloads().stream().flatMap(it -> Limit.of(run, it).stream());
    String header = "Spark|strategy|largest that works|takes|first failure";
    return Table.filled(
        Table.of("Limits, with " + timeout + " per call", header, limits.map(RunTables::limit)));
  }

  private static Table.Row limit(Limit limit) {
    return Table.Row.of(
            limit.runtime(),
            limit.benchCase(),
            limit.works().map(it -> Text.size(limit.axis(), limit.size(it))).orElse("none"),
            limit.works().map(Text::timeOrStatus).orElse("-"),
            Text.firstFailure(limit))
        .with(limit.fails().map(Result::message).orElse(""));
  }

  /** Reasons to trust the whole run less. */
  public static List<String> cautions(Analysis run) {
    List<String> cautions = new ArrayList<>();
    if (!run.manifest().learned().finished()) {
      cautions.add(
          "This run is unfinished: %s of %s cells have a result, and some may lack forks."
              .formatted(run.results().size(), run.plan().cells().size()));
    }
    String warnings = Findings.warnings(run.results());
    if (run.plan().method().mode().hasRoughTimes()) {
      cautions.add("Each time is from one call, and is rough.");
    } else if (!warnings.isEmpty()) {
      cautions.add("Warnings: " + warnings + ".");
    }
    if (!run.manifest().timesWholeActions()) {
      cautions.add("This run has format 1. Its " + Captions.FORMAT_1 + ".");
    }
    run.plan().runtimeIds().forEach(id -> unknownSettings(run.side(id)).ifPresent(cautions::add));
    return cautions;
  }

  static Optional<String> unknownSettings(Side side) {
    return side.run()
        .manifest()
        .environment(side.runtime())
        .map(Environment::unknownSettings)
        .filter(keys -> !keys.isEmpty())
        .map(keys -> side + " does not know these settings: " + String.join(", ", keys));
  }
}
