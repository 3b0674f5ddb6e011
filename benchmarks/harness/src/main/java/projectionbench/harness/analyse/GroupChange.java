package projectionbench.harness.analyse;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import projectionbench.harness.model.Case;

/**
 * The geometric mean of the time ratios of a workload or of a sweep, over its cells that have one.
 *
 * @param name a workload's name, or a sweep such as {@code pivot/native rows=1000 along columns}
 */
public record GroupChange(Kind kind, String name, List<Case> cases, Ratio ratio) {
  /** Orders by verdict, and within a verdict by the size of the change. */
  public static final Comparator<GroupChange> WORST_FIRST =
      Comparator.comparing((GroupChange group) -> group.ratio().verdict())
          .thenComparingDouble(group -> -Math.abs(Math.log(group.ratio().estimate().value())));

  /** What the cells have in common. */
  public enum Kind {
    WORKLOAD,
    SWEEP
  }

  /** Takes the cases whose times can be compared. Each kind is judged as a family of its own. */
  static List<GroupChange> of(Pair pair, Set<Case> timed, double threshold) {
    Map<String, List<Case>> sweeps = new LinkedHashMap<>();
    for (Series sweep : pair.baseline().run().series(pair.baseline().runtime())) {
      List<Case> cases =
          sweep.points().stream().map(Result::benchCase).filter(timed::contains).toList();
      if (cases.size() > 1) {
        sweeps.put(sweep.benchCase().toString().strip() + " along " + sweep.axis(), cases);
      }
    }
    Map<String, List<Case>> workloads =
        timed.stream().collect(groupingBy(Case::workload, LinkedHashMap::new, toList()));
    List<GroupChange> groups = new ArrayList<>(judge(pair, Kind.WORKLOAD, workloads, threshold));
    groups.addAll(judge(pair, Kind.SWEEP, sweeps, threshold));
    return groups;
  }

  private static List<GroupChange> judge(
      Pair pair, Kind kind, Map<String, List<Case>> groups, double threshold) {
    List<String> names = List.copyOf(groups.keySet());
    List<List<Case>> members = List.copyOf(groups.values());
    List<LogMean> means = pair.meanRatios(members);
    Verdict.Rule rule = Verdict.Rule.across(means, threshold);
    List<GroupChange> judged = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      judged.add(new GroupChange(kind, names.get(i), members.get(i), Ratio.of(means.get(i), rule)));
    }
    return judged;
  }
}
