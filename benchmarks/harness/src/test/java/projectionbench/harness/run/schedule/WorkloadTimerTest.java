package projectionbench.harness.run.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static projectionbench.harness.Runs.cell;

import java.util.List;
import org.junit.jupiter.api.Test;
import projectionbench.harness.model.Cell;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.Status;
import projectionbench.harness.store.Timing;

class WorkloadTimerTest {
  @Test
  void runtimesAreCalledInTheSameBlocks() {
    FakeMachine machine = FakeMachine.comparing(1, 6);
    machine.run(1);

    assertThat(blocks(machine, cell("a", "usual", 3)))
        .hasSizeGreaterThan(5)
        .doesNotHaveDuplicates()
        .isEqualTo(blocks(machine, cell("b", "usual", 3)));
  }

  @Test
  void aClearChangeStopsEarlyAndASuspectedRegressionIsMeasuredLongest() {
    FakeMachine machine = FakeMachine.comparing(1, 4);
    List<Double> ratios = List.of(0.2, 1.0, 1.2, 1.0);
    machine.millis = cell -> isCandidate(cell) ? 80 * ratios.get(size(cell) - 1) : 80;
    machine.run(3);

    assertThat(blocks(machine, cell("b", "usual", 1))).hasSize(9);
    assertThat(blocks(machine, cell("b", "usual", 2))).hasSizeGreaterThan(30);
    assertThat(blocks(machine, cell("b", "usual", 3)))
        .hasSizeGreaterThan(blocks(machine, cell("b", "usual", 2)).size());
  }

  @Test
  void aRoundKeepsToItsTimeOnANoisyMachine() {
    FakeMachine machine = FakeMachine.comparing(1, 100);
    machine.callSpread = 0.4;
    machine.run(1);

    // 200 cells have 0.5 s each, and an uncounted first call.
    assertThat(machine.seconds).isBetween(100.0, 125.0);
  }

  @Test
  void aWorkloadOfSlowCellsGetsTimeThatOneOfFastCellsDoesNotNeed() {
    FakeMachine machine = FakeMachine.comparing(1, 120);
    machine.workload = cell -> size(cell) % 3;
    machine.millis = cell -> size(cell) % 3 == 0 ? 250 : 30;
    machine.run(3);

    double slowSeconds =
        machine.stored.stream()
            .filter(seen -> size(seen.cell()) % 3 == 0)
            .mapToDouble(seen -> 0.25 * seen.timings().size())
            .sum();
    // Its 80 cells have a share of 0.5 s each, in each of three rounds.
    assertThat(slowSeconds).isGreaterThan(1.4 * 80 * 0.5 * 3);
  }

  @Test
  void aSlowCellIsCalledOnceUnlessItLooksLikeARegression() {
    FakeMachine machine = FakeMachine.comparing(1, 2);
    machine.callSpread = 0;
    machine.driftSpread = 0;
    machine.millis = cell -> isCandidate(cell) && size(cell) == 2 ? 150_000 : 100_000;
    machine.run(1);

    assertThat(machine.calls).containsEntry(cell("b", "usual", 1), 1);
    assertThat(machine.calls).containsEntry(cell("b", "usual", 2), 6);
  }

  @Test
  void withOneRuntimeCloseStrategiesGetTheCalls() {
    List<String> strategies = List.of("usual", "quick", "brittle");
    FakeMachine machine =
        new FakeMachine(1, strategies.stream().map(it -> cell("a", it, 1)).toList());
    machine.millis = cell -> cell.benchCase().strategy().equals("usual") ? 20_000 : 100;
    machine.run(1);

    assertThat(blocks(machine, cell("a", "usual", 1))).hasSize(1);
    assertThat(blocks(machine, cell("a", "quick", 1)))
        .hasSizeGreaterThan(10)
        .isEqualTo(blocks(machine, cell("a", "brittle", 1)));
  }

  @Test
  void aFailureIsStoredOnceAndEveryOtherCellStillGetsItsRound() {
    FakeMachine machine = FakeMachine.comparing(1, 5);
    Cell failing = cell("b", "usual", 3);
    machine.killsItsFork = cell -> cell.equals(failing) && machine.calls.getOrDefault(cell, 0) == 4;
    machine.run(2);

    assertThat(machine.stored(failing))
        .extracting(Observation::status)
        .containsExactly(Status.TIMEOUT);
    assertThat(machine.stored).hasSize(19);
  }

  @Test
  void aForkKilledFromOutsideCostsNoCell() {
    FakeMachine machine = FakeMachine.comparing(1, 5);
    int[] requests = {0};
    machine.killsItsFork = cell -> ++requests[0] == 40;
    machine.retries = true;
    machine.run(1);

    assertThat(machine.stored).hasSize(10).allMatch(seen -> seen.timings().size() > 5);
  }

  private static List<Integer> blocks(FakeMachine machine, Cell cell) {
    return machine.stored(cell).stream()
        .flatMap(it -> it.timings().stream())
        .map(Timing::block)
        .toList();
  }

  static boolean isCandidate(Cell cell) {
    return cell.runtime().spark().equals("b");
  }

  static int size(Cell cell) {
    return cell.benchCase().params().size("columns");
  }
}
