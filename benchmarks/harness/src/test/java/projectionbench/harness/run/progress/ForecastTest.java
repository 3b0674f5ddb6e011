package projectionbench.harness.run.progress;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import projectionbench.harness.Runs;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Method.Mode;

class ForecastTest {
  private final List<Cell> cells =
      IntStream.rangeClosed(1, 100).mapToObj(size -> Runs.cell("a", "quick", size)).toList();

  @Test
  void aCheckLearnsFromItsFirstCellsHowLongTheRestWillTake() {
    Forecast forecast = forecast(Mode.PROBE);
    cells.subList(0, 50).forEach(cell -> forecast.learnOpening(cell, 4));

    assertThat(forecast.forkSeconds(cells.subList(50, 100), 200)).isBetween(170.0, 230.0);
  }

  @Test
  void laterRoundsAreExpectedToTakeWhatTheFirstDid() {
    Forecast forecast = forecast(Mode.SHARED);
    forecast.learnCall(cells.get(0), 50);
    assertThat(forecast.timingSeconds(cells)).isGreaterThan(80);

    forecast.learnTiming(cells, 200);
    assertThat(forecast.timingSeconds(cells)).isBetween(185.0, 200.0);
  }

  private Forecast forecast(Mode mode) {
    Runs runs = new Runs();
    cells.forEach(cell -> runs.timed(cell, 1));
    return new Forecast(runs.build(mode, 2).manifest().plan());
  }
}
