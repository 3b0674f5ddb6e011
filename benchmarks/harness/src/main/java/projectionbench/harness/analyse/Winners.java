package projectionbench.harness.analyse;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The fewest strategies at one size that are each proven faster than all the others.
 *
 * @param leaders fastest first; every strategy that worked, if no gap between them is proven
 * @param runnerUp the fastest of the others that worked
 */
public record Winners(List<Result> leaders, Optional<Result> runnerUp) {
  /** Takes the results of several strategies at one size on one runtime. */
  public static Winners of(List<Result> results) {
    List<Result> ranked =
        results.stream()
            .filter(Result::ok)
            .sorted(Comparator.comparingDouble(Result::millis))
            .toList();
    for (int count = 1; count < ranked.size(); count++) {
      List<Result> leaders = ranked.subList(0, count);
      if (ranked.stream()
          .skip(count)
          .allMatch(other -> leaders.stream().allMatch(leader -> beats(leader, other)))) {
        return new Winners(leaders, Optional.of(ranked.get(count)));
      }
    }
    return new Winners(ranked, Optional.empty());
  }

  /** Whether both worked and the first is proven faster. */
  public static boolean beats(Result one, Result other) {
    return one.ok() && other.ok() && other.measured().over(one.measured()).isClearlyAboveOne();
  }

  /** How many times as fast as the runner-up the slowest leader is, so it holds for all of them. */
  public double lead() {
    Result slowest = leaders.get(leaders.size() - 1);
    return runnerUp.orElseThrow().measured().over(slowest.measured()).value();
  }
}
