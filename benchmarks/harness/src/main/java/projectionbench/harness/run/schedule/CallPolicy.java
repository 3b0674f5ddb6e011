package projectionbench.harness.run.schedule;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import projectionbench.harness.model.Plan;

/**
 * Decides which cells of a workload are called next, and when a round has had enough of them.
 *
 * <p>Cells that will be compared form a group: a case on each runtime or, with one runtime, the
 * strategies at one size. A block calls some cells of a group back to back, so that the machine's
 * speed is the same for all of them. The next block goes to the cell that has had least time, among
 * those that the {@link StoppingRule} keeps going.
 */
final class CallPolicy {
  private static final int FEWEST_CALLS = 3;

  /** A cell whose blocks have taken this long may stop with fewer calls than that. */
  private static final double FEWEST_CALLS_SECONDS = 0.6;

  /** What may be a large regression gets up to this many calls in each fork, whatever they cost. */
  private static final int ALARM_CALLS = 6;

  private final List<Group> open = new ArrayList<>();
  private final boolean comparesRuntimes;
  private final int rounds;
  private final TimeBudget budget;

  /** Takes the samples with the baseline's first. */
  CallPolicy(Plan plan, List<Sample> samples, TimeBudget budget) {
    comparesRuntimes = plan.runtimes().size() > 1;
    rounds = plan.method().forks();
    this.budget = budget;
    samples.stream()
        .collect(
            groupingBy(
                sample ->
                    comparesRuntimes ? sample.cell.benchCase() : sample.cell.benchCase().params(),
                LinkedHashMap::new,
                toList()))
        .values()
        .forEach(members -> open.add(new Group(members)));
  }

  /** The cells to call once each, back to back. Empty when every group is finished. */
  List<Sample> nextBlock() {
    return open.stream()
        .min(Comparator.comparingDouble(Group::priority))
        .map(Group::block)
        .orElse(List.of());
  }

  /** Takes a block whose calls have been added. Returns the cells that will get no more. */
  List<Sample> afterBlock(List<Sample> block) {
    block.forEach(budget::charge);
    open.stream().filter(group -> group.members.contains(block.get(0))).forEach(Group::reconsider);
    List<Group> finished = open.stream().filter(group -> group.neediest().isEmpty()).toList();
    open.removeAll(finished);
    return finished.stream().flatMap(group -> group.members.stream()).toList();
  }

  private final class Group {
    final List<Sample> members;
    final Map<Sample, StoppingRule> needs = new HashMap<>();

    /** The baseline's cell, or the fastest strategy so far. It is called in every block. */
    Sample reference;

    private Optional<Sample> neediest = Optional.empty();

    Group(List<Sample> members) {
      this.members = members;
      reference = members.get(0);
    }

    void reconsider() {
      if (!comparesRuntimes) {
        reference = Collections.min(members, Comparator.comparingDouble(Sample::secondsPerCall));
      }
      members.forEach(member -> needs.put(member, findNeed(member)));
      neediest = Optional.empty();
    }

    private StoppingRule findNeed(Sample member) {
      if (member.equals(reference) && members.size() > 1) {
        return StoppingRule.NONE;
      } else if (member.calls.size() < FEWEST_CALLS && seconds(member) < FEWEST_CALLS_SECONDS) {
        return StoppingRule.MINIMUM;
      } else if (members.size() == 1) {
        return StoppingRule.ofTime(member.over(null));
      }
      return comparesRuntimes
          ? StoppingRule.ofComparison(member.over(reference), rounds)
          : StoppingRule.ofSpeedUp(member.over(reference));
    }

    Optional<Sample> neediest() {
      if (neediest.isEmpty() || !isDue(neediest.get())) {
        neediest =
            members.stream().filter(this::isDue).min(Comparator.comparingDouble(this::priority));
      }
      return neediest;
    }

    /** The lowest goes first. */
    double priority() {
      return priority(neediest().orElseThrow());
    }

    /** The neediest cell, the reference, and any others that have had no more time. */
    List<Sample> block() {
      Sample first = neediest().orElseThrow();
      double reach = (seconds(first) + blockSeconds(first)) / need(first).weight;
      return members.stream()
          .filter(each -> each.equals(reference) || (isDue(each) && priority(each) <= reach))
          .toList();
    }

    private double priority(Sample member) {
      return need(member) == StoppingRule.MINIMUM
          ? member.calls.size() - FEWEST_CALLS
          : seconds(member) / need(member).weight;
    }

    private boolean isDue(Sample member) {
      StoppingRule need = need(member);
      return (need == StoppingRule.ALARM && member.calls.size() < ALARM_CALLS)
          || budget.allows(need, blockSeconds(member));
    }

    private StoppingRule need(Sample member) {
      return needs.getOrDefault(member, StoppingRule.MINIMUM);
    }

    private double seconds(Sample member) {
      return member.calls.size() * blockSeconds(member);
    }

    private double blockSeconds(Sample member) {
      return member.secondsPerCall() + (member.equals(reference) ? 0 : reference.secondsPerCall());
    }
  }
}
