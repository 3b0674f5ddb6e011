package projectionbench.harness.input;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import projectionbench.harness.model.Axis;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Catalog;
import projectionbench.harness.model.Workload;

/** The user's narrowing of a suite. An empty list or map leaves the suite as it is. */
public record Selection(
    List<String> workloads, List<String> strategies, Map<String, List<String>> params) {

  /** The cases, without repeats. A user's own file decides the number of rows by itself. */
  public List<Case> cases(Suite suite, Catalog catalog, boolean ownInput) {
    List<Sweep> sweeps = sweeps(suite, catalog);
    requireKnown("strategy", strategies, sweeps, w -> w.strategies().stream().map(s -> s.name()));
    requireKnown("axis", params.keySet(), sweeps, w -> w.axes().stream().map(Axis::name));
    if (ownInput && params.containsKey("rows")) {
      throw new BadInput("--param rows has no effect on your own file, which is read whole");
    }
    Set<Case> cases = new LinkedHashSet<>();
    for (Workload workload : sweeps.stream().map(Sweep::workload).distinct().toList()) {
      List<Sweep> own = sweeps.stream().filter(each -> each.workload().equals(workload)).toList();
      List<Sweep> narrowed = own.stream().map(sweep -> narrow(sweep, own, ownInput)).toList();
      List<Case> found = narrowed.stream().flatMap(sweep -> sweep.cases().stream()).toList();
      if (found.isEmpty() && narrowed.stream().anyMatch(sweep -> !sweep.strategies().isEmpty())) {
        throw new BadInput("no size of " + workload.name() + " is left: " + bounds(workload));
      }
      cases.addAll(found);
    }
    if (cases.size() > Sweep.MAX_CASES) {
      throw new BadInput(cases.size() + " cells a runtime exceed the limit of " + Sweep.MAX_CASES);
    }
    return List.copyOf(cases);
  }

  /** A workload that the suite lacks comes with its own default sizes. */
  private List<Sweep> sweeps(Suite suite, Catalog catalog) {
    if (workloads.isEmpty()) {
      return suite.sweeps();
    }
    List<Sweep> sweeps = new ArrayList<>();
    for (String name : workloads) {
      Workload workload = catalog.workload(name);
      List<Sweep> own = suite.sweeps().stream().filter(s -> s.workload().equals(workload)).toList();
      sweeps.addAll(own.isEmpty() ? List.of(Sweep.defaults(workload)) : own);
    }
    return sweeps;
  }

  private Sweep narrow(Sweep sweep, List<Sweep> siblings, boolean ownInput) {
    Workload workload = sweep.workload();
    Map<String, List<String>> values = new LinkedHashMap<>(sweep.values());
    params.forEach((axis, typed) ->
        values.computeIfPresent(
            axis, (name, old) -> typed.stream().map(workload.axis(name)::accept).toList()));
    if (ownInput) {
      values.remove("rows");
    }
    if (strategies.isEmpty()) {
      return new Sweep(workload, sweep.strategies(), values);
    }
    List<Workload.Strategy> chosen =
        workload.strategies().stream()
            .filter(strategy -> strategies.contains(strategy.name()))
            .filter(strategy ->
                sweep.strategies().contains(strategy)
                    || siblings.stream().noneMatch(s -> s.strategies().contains(strategy)))
            .toList();
    return new Sweep(workload, chosen, values);
  }

  private static void requireKnown(
      String what,
      Iterable<String> typed,
      List<Sweep> sweeps,
      Function<Workload, Stream<String>> names) {
    List<String> known = sweeps.stream().map(Sweep::workload).flatMap(names).distinct().toList();
    typed.forEach(name -> Workload.find(what, name, known, Function.identity()));
  }

  private static String bounds(Workload workload) {
    return workload.axes().stream()
        .filter(axis -> !axis.atMost().isEmpty())
        .map(axis -> axis.name() + " may not exceed " + axis.atMost())
        .collect(joining(", "));
  }
}
