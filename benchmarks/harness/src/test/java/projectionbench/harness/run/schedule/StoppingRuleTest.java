package projectionbench.harness.run.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static projectionbench.harness.run.schedule.WorkloadTimerTest.isCandidate;
import static projectionbench.harness.run.schedule.WorkloadTimerTest.size;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import projectionbench.harness.analyse.Change;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Gate;
import projectionbench.harness.analyse.GateResult;
import projectionbench.harness.analyse.Verdict;

/**
 * The real scheduler and analysis on fake forks: choosing calls by the data keeps the error rates.
 */
class StoppingRuleTest {
  private static final int TRIALS = 100;

  @ParameterizedTest
  @CsvSource({"0.12, 0.03, 0.02", "0.25, 0.02, 0.01", "0.05, 0.05, 0.03"})
  void equalRuntimesRarelyFailTheGateAndIntervalsHoldOne(double calls, double cells, double forks) {
    int failed = 0;
    long covered = 0;
    for (int seed = 0; seed < TRIALS; seed++) {
      FakeMachine machine = FakeMachine.comparing(seed, 30);
      machine.callSpread = calls;
      machine.cellSpread = cells;
      machine.forkSpread = forks;
      machine.millis = cell -> 30 + 8 * size(cell);
      Comparison comparison = compare(machine);
      failed +=
          GateResult.of(Gate.TIME, List.of(comparison)).outcome() == GateResult.Outcome.PASSED
              ? 0
              : 1;
      covered += comparison.changes().stream().filter(it -> it.ratio().contains(1)).count();
    }
    assertThat(failed).isLessThanOrEqualTo(TRIALS / 20);
    assertThat(covered / (30.0 * TRIALS)).isBetween(0.94, 0.985);
  }

  @Test
  void intervalsHoldRealChangesOfEverySizeAndNineCellsInTenSettle() {
    List<Double> ratios = List.of(0.2, 0.6, 0.85, 0.95, 1.0, 1.05, 1.1, 1.2, 1.5, 3.0);
    long covered = 0;
    long unsettled = 0;
    for (int seed = 0; seed < TRIALS; seed++) {
      FakeMachine machine = FakeMachine.comparing(seed, 30);
      machine.millis = cell -> 100 * (isCandidate(cell) ? ratios.get(size(cell) % 10) : 1);
      for (Change change : compare(machine).changes()) {
        covered +=
            change.ratio().contains(ratios.get(size(change.candidate().cell()) % 10)) ? 1 : 0;
        unsettled += change.verdict() == Verdict.INCONCLUSIVE ? 1 : 0;
      }
    }
    assertThat(covered / (30.0 * TRIALS)).isBetween(0.94, 0.985);
    assertThat(unsettled / (30.0 * TRIALS)).isLessThan(0.1);
  }

  @Test
  void nineCellsInTenSettleWhenTimeIsShortAndWorkloadsDifferInCost() {
    List<Double> ratios = List.of(0.6, 0.95, 1.0, 1.05, 1.15, 1.2, 1.3);
    List<Change> changes = new ArrayList<>();
    for (int seed = 0; seed < 10; seed++) {
      FakeMachine machine = FakeMachine.comparing(seed, 210);
      machine.workload = cell -> size(cell) % 6;
      machine.millis =
          cell ->
              30
                  * Math.pow(1.4, size(cell) % 6)
                  * (isCandidate(cell) ? ratios.get(size(cell) % 7) : 1);
      changes.addAll(compare(machine).changes());
    }

    assertThat(changes)
        .filteredOn(it -> it.verdict() == Verdict.INCONCLUSIVE)
        .hasSizeLessThan(changes.size() / 10);
    assertThat(changes)
        .filteredOn(it -> it.ratio().contains(ratios.get(size(it.baseline().cell()) % 7)))
        .hasSizeGreaterThan(changes.size() * 94 / 100);
  }

  @Test
  void oneCellOfHundredsThatIsHalfAsSlowAgainIsCaughtWhateverItCosts() {
    long caught =
        IntStream.range(0, 20)
            .filter(seed -> {
              FakeMachine machine = FakeMachine.comparing(seed, 350);
              double millis = 30 * Math.pow(1.35, seed);
              machine.millis =
                  cell -> size(cell) > 1 ? 100 : isCandidate(cell) ? 1.5 * millis : millis;
              return compare(machine).changes().stream()
                  .anyMatch(
                      it -> size(it.baseline().cell()) == 1 && it.verdict() == Verdict.SLOWER);
            })
            .count();
    assertThat(caught).isGreaterThanOrEqualTo(19);
  }

  private static Comparison compare(FakeMachine machine) {
    return machine.run(3).comparisons(Verdict.DEFAULT_THRESHOLD).get(0);
  }
}
