package projectionbench.harness.present.export;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.Gate;
import projectionbench.harness.analyse.GroupChange;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.analyse.Series;
import projectionbench.harness.io.Csv;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.RuntimeId;
import projectionbench.harness.present.text.Causes;
import projectionbench.harness.store.Facts;
import projectionbench.workloads.protocol.Metric;

/** The text of each CSV file of a report. What is unknown is left empty. */
public final class CsvFiles {
  private static final List<String> COMMON_AXES = List.of("columns", "depth", "rows");

  private CsvFiles() {}

  /** Named columns over rows of one type. */
  private static final class Sheet<T> {
    private final List<String> names = new ArrayList<>();
    private final List<Function<T, @Nullable Object>> values = new ArrayList<>();

    Sheet<T> add(String name, Function<T, @Nullable Object> value) {
      names.add(name);
      values.add(value);
      return this;
    }

    /** Adds a column that is empty in rows whose part is null. */
    <P> Sheet<T> add(
        String name, Function<T, @Nullable P> part, Function<P, @Nullable Object> value) {
      return add(name, row -> Optional.ofNullable(part.apply(row)).map(value).orElse(null));
    }

    Sheet<T> estimate(String name, String low, String high, Function<T, @Nullable Estimate> part) {
      return add(name, part, Estimate::value)
          .add(low, part, Estimate::low)
          .add(high, part, Estimate::high);
    }

    Sheet<T> estimate(String name, Function<T, @Nullable Estimate> part) {
      return estimate(name, name + "_low", name + "_high", part);
    }

    Sheet<T> metrics(List<Metric> metrics, BiFunction<T, Metric, @Nullable Double> value) {
      for (Metric metric : metrics) {
        add(metric.column, row -> value.apply(row, metric), each -> Csv.value(metric, each));
      }
      return this;
    }

    Sheet<T> benchCase(Function<T, Case> benchCase) {
      return add("workload", benchCase, Case::workload).add("strategy", benchCase, Case::strategy);
    }

    Sheet<T> runtime(Function<T, RuntimeId> runtime) {
      return add("spark", runtime, RuntimeId::spark).add("variant", runtime, RuntimeId::variant);
    }

    Sheet<T> axes(List<String> axes, Function<T, Case> benchCase) {
      axes.forEach(axis -> add(axis, benchCase, each -> each.params().values().get(axis)));
      return this;
    }

    String text(List<T> rows) {
      return Csv.row(names)
          + rows.stream()
              .map(row -> Csv.row(values.stream().map(value -> value.apply(row)).toList()))
              .collect(joining());
    }
  }

  private record Verdicts(Comparison sides, Change change, Case benchCase) {}

  public static String summary(Analysis run) {
    return new Sheet<Result>()
        .runtime(row -> row.cell().runtime())
        .benchCase(Result::benchCase)
        .axes(COMMON_AXES, Result::benchCase)
        .add("status", Result::status)
        .estimate(
            "time_ms", "ci_low_ms", "ci_high_ms", row -> row.ok() ? row.measured().time() : null)
        .add("forks", Result::measurement, cell -> cell.forks().size())
        .metrics(metrics(run, Metric.Kind.PHASE), Result::metric)
        .metrics(metrics(run, Metric.Kind.CALL), Result::metric)
        .axes(otherAxes(run.plan().cases().stream()), Result::benchCase)
        .metrics(metrics(run, Metric.Kind.CHECK), Result::metric)
        .add("copies", Result::facts, facts -> String.join(" | ", copies(facts)))
        .add("fallbacks", Result::facts, facts -> String.join(" | ", facts.fallbacks()))
        .add("unchecked_columns", Result::facts, it -> String.join(" | ", it.uncheckedColumns()))
        .add("warnings", Result::measurement, cell -> StringUtils.join(cell.warnings(), " | "))
        .add("message", Result::message)
        .text(run.results());
  }

  /** Returns the metrics that some cell has, except time, which is written with its interval. */
  private static List<Metric> metrics(Analysis run, Metric.Kind kind) {
    return Metric.of(kind).stream()
        .filter(metric -> metric != Metric.TIME)
        .filter(metric -> run.results().stream().anyMatch(result -> result.has(metric)))
        .toList();
  }

  public static List<String> copies(Facts facts) {
    var sorted = new TreeMap<>(facts.copies()).entrySet();
    return sorted.stream().map(it -> it.getKey() + "=" + Math.round(it.getValue())).toList();
  }

  public static String scaling(Analysis run) {
    return new Sheet<Series>()
        .runtime(Series::runtime)
        .benchCase(Series::benchCase)
        .add("axis", Series::axis)
        .add("model", row -> row.growth().model())
        .estimate("exponent", row -> row.growth().exponent())
        .axes(COMMON_AXES, Series::benchCase)
        .axes(otherAxes(run.plan().cases().stream()), Series::benchCase)
        .add("note", row -> row.growth().note())
        .text(run.series());
  }

  public static String comparison(List<Comparison> comparisons) {
    List<Verdicts> rows =
        comparisons.stream()
            .flatMap(sides ->
                sides.changes().stream().map(it -> new Verdicts(sides, it, it.benchCase())))
            .toList();
    return new Sheet<Verdicts>()
        .add("baseline", row -> row.sides().baseline().name())
        .add("candidate", row -> row.sides().candidate().name())
        .benchCase(Verdicts::benchCase)
        .axes(COMMON_AXES, Verdicts::benchCase)
        .estimate("ratio", row -> row.change().ratio())
        .add("verdict", Verdicts::change, it -> it.verdict())
        .axes(otherAxes(rows.stream().map(Verdicts::benchCase)), Verdicts::benchCase)
        .add("forks_needed", Verdicts::change, it -> it.forksNeeded() > 0 ? it.forksNeeded() : null)
        .add("steady_verdict", Verdicts::change, it -> it.verdict(Gate.STEADY))
        .estimate("alloc_ratio", row -> row.change().ratio(Metric.ALLOC))
        .add("plan_ratio", row -> row.change().ratio(Metric.OPTIMIZED_EXPRESSIONS), Estimate::value)
        .add("moved_rules", Verdicts::change, Causes::rules)
        .add("note", Verdicts::change, Change::note)
        .text(rows);
  }

  public static String groups(List<Comparison> comparisons) {
    return new Sheet<Map.Entry<Comparison, GroupChange>>()
        .add("baseline", row -> row.getKey().baseline().name())
        .add("candidate", row -> row.getKey().candidate().name())
        .add("kind", row -> row.getValue().kind().name().toLowerCase(Locale.ROOT))
        .add("name", row -> row.getValue().name())
        .add("cells", row -> row.getValue().cases().size())
        .estimate("ratio", row -> row.getValue().ratio().estimate())
        .add("verdict", row -> row.getValue().ratio().verdict())
        .text(
            comparisons.stream()
                .flatMap(sides -> sides.groups().stream().map(group -> Map.entry(sides, group)))
                .toList());
  }

  private static List<String> otherAxes(Stream<Case> cases) {
    return cases
        .flatMap(benchCase -> benchCase.params().values().keySet().stream())
        .filter(axis -> !COMMON_AXES.contains(axis))
        .distinct()
        .sorted()
        .toList();
  }
}
