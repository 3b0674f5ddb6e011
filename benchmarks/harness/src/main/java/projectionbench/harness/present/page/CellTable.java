package projectionbench.harness.present.page;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.Measurement;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Workload;
import projectionbench.harness.present.export.CsvFiles;
import projectionbench.harness.present.text.ComparisonTables;
import projectionbench.harness.present.text.PlanText;
import projectionbench.harness.present.text.Text;
import projectionbench.harness.store.Facts;
import projectionbench.workloads.protocol.Metric;

/** Every cell of a run, to sort and filter. Regressions come first. */
public record CellTable(boolean compared, List<Filter> filters, List<Row> rows) {
  /** A drop-down list of the values in one column. */
  record Filter(String column, List<String> options) {}

  /** A number as text and as a sort key. Every field is empty if there is no number. */
  record Amount(String text, String interval, String order) {
    static Amount of(@Nullable Estimate value, DoubleFunction<String> format) {
      if (value == null) {
        return new Amount("", "", "");
      }
      String interval = value.hasInterval() ? Text.interval(value, format) : "";
      return new Amount(format.apply(value.value()), interval, "" + (float) value.value());
    }
  }

  /** The verdict is against the run's first runtime. */
  record Row(
      Result result,
      boolean regressed,
      Amount time,
      Amount allocated,
      Amount ratio,
      String verdict,
      String aboutVerdict,
      String warnings,
      Workload.Strategy strategy,
      List<String> why,
      List<PlanText> plans) {
    boolean flagged() {
      return regressed || result.status().isFailure();
    }
  }

  private record Compared(Comparison sides, Change change) {}

  public static CellTable of(Analysis run, List<Comparison> comparisons) {
    Map<Cell, Compared> changes = new HashMap<>();
    for (Comparison sides : comparisons) {
      sides.changes().forEach(it -> changes.put(it.candidate().cell(), new Compared(sides, it)));
    }
    List<Row> rows =
        run.results().stream()
            .map(cell -> row(run, cell, changes.get(cell.cell())))
            .sorted(Comparator.comparing(row -> !row.regressed))
            .toList();
    List<Filter> filters =
        Stream.of(
                filter("spark", rows, row -> row.result.cell().runtime()),
                filter("workload", rows, row -> row.result.benchCase().workload()),
                filter("strategy", rows, row -> row.result.benchCase().strategy()),
                filter("status", rows, row -> row.result.status()),
                filter("verdict", rows, Row::verdict))
            .filter(filter -> filter.options.size() > 1)
            .toList();
    return new CellTable(!comparisons.isEmpty(), filters, rows);
  }

  private static Filter filter(String name, List<Row> rows, Function<Row, Object> column) {
    Stream<String> values = rows.stream().map(column).map(Object::toString);
    return new Filter(name, values.filter(it -> !it.isEmpty()).distinct().toList());
  }

  private static Row row(Analysis run, Result result, @Nullable Compared compared) {
    Change change = compared == null ? null : compared.change;
    Measurement cell = result.measurement();

    return new Row(
        result,
        change != null && change.verdict().isRegression(),
        Amount.of(cell == null ? null : cell.time(), Text::duration),
        Amount.of(cell == null ? null : Estimate.bare(cell.of(Metric.ALLOC)), Text::bytes),
        Amount.of(change == null ? null : change.ratio(), Text::times),
        change == null ? "" : change.verdict().toString(),
        compared == null ? "" : aboutVerdict(compared.change, compared.sides.threshold()),
        cell == null ? "" : StringUtils.join(cell.warnings(), ", "),
        run.plan().workload(result.benchCase().workload()).strategy(result.benchCase().strategy()),
        why(result),
        compared != null && compared.change.verdict().isRegression()
            ? PlanText.of(compared.sides, compared.change)
            : PlanText.of(run.side(result.cell().runtime()), result));
  }

  private static String aboutVerdict(Change change, double threshold) {
    return change.answersDiffer()
        ? change.note()
        : ComparisonTables.whyNotProven(change.ratios().get(Metric.TIME), threshold);
  }

  private static List<String> why(Result result) {
    List<String> why = new ArrayList<>(List.of(result.message()));
    if (result.ok()) {
      Measurement cell = result.measured();
      why.add(listed("Time in each fork", cell.forkMillis().stream().map(Text::duration)));
      why.add(listed("Phases", cell.phases().stream().map(it -> time(it.label(), cell.of(it)))));
      var rules = cell.ruleMillis().entrySet().stream().limit(5);
      why.add(listed("Slowest Catalyst rules", rules.map(it -> time(it.getKey(), it.getValue()))));
    }
    Facts facts = result.facts();
    if (facts != null) {
      why.add(
          "The analysed plan has %s and a depth of %s. The optimized plan has %s."
              .formatted(
                  Text.count(facts.count(Metric.ANALYZED_NODES), "node"),
                  facts.count(Metric.ANALYZED_DEPTH),
                  Text.count(facts.count(Metric.OPTIMIZED_EXPRESSIONS), "expression")));
      var codegen = Stream.ofNullable(result.metric(Metric.CODEGEN)).map(Text::duration);
      why.add(listed("Copies of expensive functions", CsvFiles.copies(facts).stream()));
      why.add(listed("Compiling generated code, which the time leaves out", codegen));
      why.add(listed("Values not checked, because they vary", facts.uncheckedColumns().stream()));
      why.add(listed("Fallbacks from generated code", facts.fallbacks().stream()));
    }
    why.removeIf(String::isEmpty);
    return why;
  }

  private static String time(String name, double millis) {
    return name + " " + Text.duration(millis);
  }

  private static String listed(String label, Stream<String> items) {
    String list = items.collect(joining(", "));
    return list.isEmpty() ? "" : label + ": " + list;
  }
}
