package projectionbench.harness.analyse;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Params;
import projectionbench.harness.model.Workload;
import projectionbench.harness.store.Explanation;

/**
 * One workload on one runtime.
 *
 * @param results in the order of the workload's strategies
 */
public record Slice(
    Side side,
    Workload workload,
    List<Result> results,
    List<Series> series,
    Optional<Advice> advice) {
  private static final int SWEEPS_AN_AXIS = 3;

  /** Every strategy along one axis, with the other axes at the same values. */
  public record Sweep(String axis, Params fixed, List<Series> lines) {
    public List<Result> results() {
      return lines.stream().flatMap(line -> line.points().stream()).toList();
    }

    long sizes() {
      return results().stream().map(result -> result.benchCase().params()).distinct().count();
    }
  }

  /** Empty if the run has no result there. */
  public static Optional<Slice> of(Side side, String workload) {
    return side.run().plan().workloads().stream()
        .filter(each -> each.name().equals(workload))
        .findFirst()
        .flatMap(each -> of(side, each));
  }

  private static Optional<Slice> of(Side side, Workload workload) {
    Predicate<Case> ours = benchCase -> benchCase.workload().equals(workload.name());
    Comparator<Case> order =
        Comparator.comparingInt(
            benchCase -> workload.strategies().indexOf(workload.strategy(benchCase.strategy())));
    Analysis run = side.run();
    Slice slice =
        new Slice(
            side,
            workload,
            run.results(side.runtime()).stream()
                .filter(result -> ours.test(result.benchCase()))
                .sorted(Comparator.comparing(Result::benchCase, order))
                .toList(),
            run.series(side.runtime()).stream()
                .filter(sweep -> ours.test(sweep.benchCase()))
                .sorted(Comparator.comparing(Series::benchCase, order))
                .toList(),
            run.advice().stream()
                .filter(each -> each.best().cell().runtime().equals(side.runtime()))
                .filter(each -> ours.test(each.best().benchCase()))
                .findFirst());
    return slice.results.isEmpty() ? Optional.empty() : Optional.of(slice);
  }

  /** Each workload that has a result, on the runtime that a report leads with. */
  public static List<Slice> featured(Analysis run) {
    return run.plan().workloads().stream().flatMap(each -> featured(run, each).stream()).toList();
  }

  /** The last runtime that has advice, with default settings if possible. */
  private static Optional<Slice> featured(Analysis run, Workload workload) {
    return all(run, workload).stream()
        .sorted(
            Comparator.comparing((Slice slice) -> slice.advice.isPresent())
                .thenComparing(slice -> slice.side.runtime().variant().isEmpty()))
        .reduce((earlier, later) -> later);
  }

  public static List<Slice> all(Analysis run, Workload workload) {
    return run.plan().runtimeIds().stream()
        .flatMap(id -> of(run.side(id), workload).stream())
        .toList();
  }

  /** The size that the advice is given at. */
  public Params headline() {
    return advice.map(Advice::best).orElse(results.get(0)).benchCase().params();
  }

  public List<Result> at(Params params) {
    return results.stream().filter(result -> result.benchCase().params().equals(params)).toList();
  }

  public Optional<Result> at(Params params, String strategy) {
    return at(params).stream()
        .filter(each -> each.benchCase().strategy().equals(strategy))
        .findFirst();
  }

  public Optional<Explanation> explanation(String strategy) {
    Case wanted = new Case(workload.name(), strategy, Params.NONE);
    return side.run().manifest().learned().explanations().stream()
        .filter(each -> each.cell().runtime().equals(side.runtime()))
        .filter(each -> each.cell().benchCase().at(Params.NONE).equals(wanted))
        .findFirst();
  }

  /** The strategy that others are measured against. */
  public String usual() {
    return advice.map(Advice::usual).orElse(results.get(0)).benchCase().strategy();
  }

  /** The advised strategy, or the usual one when nothing worked. */
  public String advised() {
    return advice.map(each -> each.best().benchCase().strategy()).orElse(usual());
  }

  /** The sweeps worth a chart, longest first: one for each axis and choice of words. */
  public List<Sweep> sweeps() {
    Map<List<Object>, Sweep> chosen = new LinkedHashMap<>();
    series.stream()
        .collect(
            groupingBy(
                line -> List.of(line.axis(), line.benchCase().params()),
                LinkedHashMap::new,
                toList()))
        .values()
        .stream()
        .map(lines -> new Sweep(lines.get(0).axis(), lines.get(0).benchCase().params(), lines))
        .sorted(
            Comparator.comparingLong((Sweep sweep) -> -sweep.sizes())
                .thenComparingInt(sweep -> workload.axes().indexOf(workload.axis(sweep.axis))))
        .forEach(sweep -> {
          if (chosen.values().stream().filter(it -> it.axis.equals(sweep.axis)).count()
              < SWEEPS_AN_AXIS) {
            chosen.merge(List.of(sweep.axis, words(sweep.fixed)), sweep, this::preferred);
          }
        });
    return List.copyOf(chosen.values());
  }

  /** Of two equally long sweeps, the one through the headline. */
  private Sweep preferred(Sweep first, Sweep later) {
    boolean throughHeadline = later.fixed.equals(headline().without(later.axis));
    return later.sizes() == first.sizes() && throughHeadline ? later : first;
  }

  /** The values of the axes that are not sizes. */
  public List<String> words(Params params) {
    return workload.axes().stream()
        .filter(axis -> !axis.numeric())
        .flatMap(axis -> Stream.ofNullable(params.values().get(axis.name())))
        .toList();
  }
}
