package projectionbench.harness.run.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import projectionbench.harness.Runs;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Cell;

class WarmUpTest {
  private final Cell cell = Runs.cell("a", "usual", 1);
  private final FakeMachine machine = new FakeMachine(1, List.of(cell));
  private final List<Case> failed = new ArrayList<>();

  @Test
  void itEndsSoonOnceTimesStopFalling() {
    machine.millis = any -> Math.max(50, 500 - 25 * machine.seconds);

    assertThat(warmUp()).isBetween(18.0, 28.0);
  }

  @Test
  void itEndsAtItsLimitWhileTimesStillFall() {
    machine.millis = any -> 300 * Math.exp(-machine.seconds / 25);

    assertThat(warmUp()).isBetween(WarmUp.LONGEST_SECONDS, WarmUp.LONGEST_SECONDS + 1);
  }

  @Test
  void aCaseThatKillsTheForkIsNamedAndEndsIt() {
    machine.killsItsFork = any -> machine.seconds > 2;

    assertThat(warmUp()).isLessThan(3);
    assertThat(failed).containsExactly(cell.benchCase());
  }

  private double warmUp() {
    machine.callSpread = 0;
    machine.driftSpread = 0;
    new WarmUp(machine.fork(cell.runtime()), List.of(cell.benchCase()), failed::add)
        .run(line -> {});
    return machine.seconds;
  }
}
