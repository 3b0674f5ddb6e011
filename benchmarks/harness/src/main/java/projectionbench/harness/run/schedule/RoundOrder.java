package projectionbench.harness.run.schedule;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import projectionbench.harness.model.Case;

/** The seeded order of a round, so that drift in the machine favours no runtime and no cell. */
public final class RoundOrder {
  private static final int PARTS = 3;

  private final long seed;
  private final int round;
  private final Random random;

  public RoundOrder(long seed, int round) {
    this.seed = seed;
    this.round = round;
    // Neighbouring seeds give Random much the same first numbers.
    random = new Random(new SplittableRandom(seed + round).nextLong());
  }

  /**
   * A fork goes on getting faster for minutes. So the workloads are split into three groups, whose
   * order rotates with each round.
   */
  public <T> List<T> balanced(List<T> items) {
    List<T> split = new RoundOrder(seed, -((round - 1) / PARTS)).shuffled(items);
    List<T> order = new ArrayList<>();
    for (int turn = 0; turn < PARTS; turn++) {
      int part = (round + turn) % PARTS;
      order.addAll(
          shuffled(split.subList(part * split.size() / PARTS, (part + 1) * split.size() / PARTS)));
    }
    return order;
  }

  public <T> List<T> shuffled(List<T> items) {
    List<T> order = new ArrayList<>(items);
    Collections.shuffle(order, random);
    return order;
  }

  /** Each size after the smaller ones of its strategy, whose failure would skip it. */
  public static List<Case> smallerFirst(List<Case> cases) {
    Map<Case, Long> smaller = new HashMap<>();
    for (List<Case> sizes :
        cases.stream()
            .collect(groupingBy(benchCase -> List.of(benchCase.workload(), benchCase.strategy())))
            .values()) {
      sizes.forEach(
          benchCase -> smaller.put(benchCase, sizes.stream().filter(benchCase::covers).count()));
    }
    return cases.stream()
        .sorted(Comparator.comparing(benchCase -> smaller.getOrDefault(benchCase, 0L)))
        .toList();
  }
}
