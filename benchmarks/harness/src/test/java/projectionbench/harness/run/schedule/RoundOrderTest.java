package projectionbench.harness.run.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RoundOrderTest {
  private static List<Integer> order(int cells, int round) {
    return new RoundOrder(7, round).balanced(IntStream.range(0, cells).boxed().toList());
  }

  @Test
  void everyThreeRoundsTimeEachCellEarlyMidwayAndLate() {
    for (int cell : order(30, 1)) {
      for (int first : List.of(1, 4)) {
        assertThat(
                IntStream.range(first, first + 3).map(round -> order(30, round).indexOf(cell) / 10))
            .containsExactlyInAnyOrder(0, 1, 2);
      }
    }
  }

  @Test
  void aRoundHoldsEveryCellOnce() {
    for (int cells = 1; cells < 9; cells++) {
      assertThat(order(cells, 2)).hasSize(cells).doesNotHaveDuplicates();
    }
  }
}
