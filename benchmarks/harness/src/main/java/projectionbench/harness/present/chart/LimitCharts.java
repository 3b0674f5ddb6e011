package projectionbench.harness.present.chart;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.Limit;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.model.Workload;
import projectionbench.harness.present.draw.RowPlot;
import projectionbench.harness.present.draw.Scale;
import projectionbench.harness.present.draw.Style;
import projectionbench.harness.present.text.Captions;
import projectionbench.harness.present.text.Text;

/** How far each strategy gets along the axis that was searched. */
final class LimitCharts {
  private LimitCharts() {}

  static Optional<Chart> of(Analysis run, Workload workload) {
    List<Limit> limits = Limit.of(run, workload);
    return limits.isEmpty() ? Optional.empty() : Optional.of(chart(run, workload, limits));
  }

  private static Chart chart(Analysis run, Workload workload, List<Limit> limits) {
    String axis = limits.get(0).axis();
    List<Result> drawn =
        limits.stream()
            .flatMap(it -> Stream.concat(it.works().stream(), it.fails().stream()))
            .toList();
    boolean sameSizes =
        limits.stream().map(limit -> limit.benchCase().params()).distinct().count() == 1;
    Function<Limit, String> name =
        limit ->
            Text.join(
                " ",
                limit.benchCase().strategy(),
                sameSizes ? "" : "(" + limit.benchCase().params() + ")",
                run.plan().runtimes().size() == 1 ? "" : "on " + limit.runtime());
    String title =
        limits.stream()
            .filter(limit -> limit.fails().filter(it -> it.status().isFailure()).isPresent())
            .min(Comparator.comparingInt(limit -> limit.size(limit.fails().orElseThrow())))
            .map(first ->
                name.apply(first) + " " + Text.firstFailure(first) + furthest(limits, first, name))
            .orElse("No limit was found at the sizes tried");
    String fixed = sameSizes ? Text.sizes(workload, limits.get(0).benchCase().params()) : "";
    return new Chart(
        Chart.name("limits", workload.name(), axis),
        title,
        Text.join(", ", workload.name(), fixed)
            + ": the largest size that worked, and a cross at the smallest that did not. Log axis.",
        Captions.of(run.plan().runtimeIds().stream().map(run::side).toList(), drawn),
        new RowPlot(
            Scale.log(
                axis,
                drawn.stream()
                    .mapToDouble(it -> Lines.x(axis, it))
                    .flatMap(x -> DoubleStream.of(x, Math.max(1, x / 4))),
                Text::number),
            limits.stream().map(limit -> row(name.apply(limit), workload, limit)).toList(),
            Map.of(),
            false));
  }

  /** Names the strategy with the largest working size, if that is past the first failure. */
  private static String furthest(List<Limit> limits, Limit first, Function<Limit, String> name) {
    Limit best =
        Collections.max(limits, Comparator.comparing(it -> it.works().map(it::size).orElse(0)));
    return best.works()
        .filter(works -> best.size(works) >= first.size(first.fails().orElseThrow()))
        .map(works -> "; " + name.apply(best) + " works at " + Text.number(best.size(works)))
        .orElse("");
  }

  private static RowPlot.Row row(String name, Workload workload, Limit limit) {
    Style style = Styles.of(workload, limit.benchCase().strategy());
    List<RowPlot.Part> parts = new ArrayList<>();
    limit
        .works()
        .map(works -> Lines.x(limit.axis(), works))
        .ifPresent(x -> {
          parts.add(new RowPlot.Whisker(new Estimate(x, 0, x), style.color()));
          parts.add(new RowPlot.Mark(x, style));
        });
    limit
        .fails()
        .map(fails -> new RowPlot.Mark(Lines.x(limit.axis(), fails), Style.cross(style.color())))
        .ifPresent(parts::add);
    return new RowPlot.Row(
        name,
        parts,
        Text.join(
            "; ",
            limit.works().map(works -> "works at " + Text.number(limit.size(works))).orElse(""),
            limit
                .fails()
                .map(fails -> fails.status() + " at " + Text.number(limit.size(fails)))
                .orElse("no failure found")));
  }
}
