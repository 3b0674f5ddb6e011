package projectionbench.harness.model;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** One machine's part of a suite. A workload is never split, since all its cells are compared. */
public record Shard(int index, int count) {
  public static final Shard WHOLE = new Shard(1, 1);

  public static Shard parse(String typed) {
    String[] parts = typed.split("/", -1);
    if (parts.length != 2) {
      throw new BadInput("'" + typed + "' is not a shard such as 1/3");
    }
    int count = Amounts.count(parts[1], 1000);
    return new Shard(Amounts.count(parts[0], count), count);
  }

  /** Assigns the workloads, largest first, each to the shard with the fewest cases so far. */
  public List<Case> of(List<Case> cases) {
    Map<String, Long> sizes =
        cases.stream().collect(groupingBy(Case::workload, TreeMap::new, counting()));
    if (sizes.size() < count) {
      throw new BadInput(
          "%s workloads cannot fill %s shards: a workload stays on one machine"
              .formatted(sizes.size(), count));
    }
    long[] loads = new long[count];
    Set<String> mine = new HashSet<>();
    for (var workload :
        sizes.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .toList()) {
      int lightest = 0;
      for (int shard = 1; shard < count; shard++) {
        lightest = loads[shard] < loads[lightest] ? shard : lightest;
      }
      loads[lightest] += workload.getValue();
      if (lightest + 1 == index) {
        mine.add(workload.getKey());
      }
    }
    return cases.stream().filter(benchCase -> mine.contains(benchCase.workload())).toList();
  }

  @Override
  public String toString() {
    return count == 1 ? "" : index + "/" + count;
  }
}
