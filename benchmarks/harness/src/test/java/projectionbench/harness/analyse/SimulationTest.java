package projectionbench.harness.analyse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import projectionbench.harness.Runs;
import projectionbench.harness.model.RuntimeId;

/** Seeded runs in which a whole fork is fast or slow together, as real forks are. */
class SimulationTest {
  private static final int CELLS = 30;

  private final Random random = new Random(20270101);
  private double drift;
  private boolean separateRuns;
  private double forkNoise = 0.10;
  private IntToDoubleFunction cellNoise = cell -> 0.06;

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 10})
  void timeIntervalsCoverAtTheirStatedRate(int forks) {
    long covered =
        IntStream.range(0, 4000)
            .mapToObj(trial -> LogMean.of(luck(forks).map(l -> 100 * l).boxed().toList()))
            .filter(mean -> mean.estimate().contains(100))
            .count();
    assertThat(covered / 4000.0).isBetween(0.94, 0.96);
  }

  @ParameterizedTest
  @CsvSource({
    "3, 0.10, 0.06, 1, false",
    "3, 0.10, 0.06, 1, true",
    "6, 0.10, 0.06, 1, false",
    "3, 0.04, 0.18, 1, false",
    "3, 0.03, 0.08, 5, true",
    "3, 0.02, 0.02, 20, false"
  })
  void noChangeRarelyRaisesAnAlarmAndRatiosCover(
      int forks, double onForks, double onCells, double noisiestCell, boolean separate) {
    separateRuns = separate;
    forkNoise = onForks;
    cellNoise = cell -> onCells * Math.pow(noisiestCell, (double) cell / CELLS);
    int trials = 300;
    int alarms = 0;
    int covered = 0;
    int meansCovered = 0;
    for (int trial = 0; trial < trials; trial++) {
      Comparison comparison = compare(forks, cell -> 1);
      alarms += comparison.count(Verdict.SLOWER) + comparison.count(Verdict.FASTER) > 0 ? 1 : 0;
      covered += (int) comparison.changes().stream().filter(c -> c.ratio().contains(1)).count();
      meansCovered += comparison.groups().get(0).ratio().estimate().contains(1) ? 1 : 0;
    }
    assertThat(alarms).isLessThanOrEqualTo(trials / 20);
    assertThat(covered / (double) (trials * CELLS)).isBetween(0.94, 0.985);
    assertThat(meansCovered / (double) trials).isGreaterThan(0.92);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.3})
  void speedUpIntervalsCoverWhetherOrNotAForkIsShared(double onForks) {
    forkNoise = onForks;
    int covered = 0;
    for (int trial = 0; trial < 4000; trial++) {
      double[] forks = luck(3).toArray();
      Runs runs =
          new Runs()
              .timed(Runs.cell("a", "usual", 1), times(1, 300, forks))
              .timed(Runs.cell("a", "quick", 1), times(1, 100, forks));
      covered += Analysis.of(runs.build()).advice().get(0).speedUp().contains(3) ? 1 : 0;
    }
    assertThat(covered / 4000.0).isBetween(0.94, 0.96);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 6})
  void aTripledTimeIsCalled(int forks) {
    assertThat(compare(forks, cell -> 3).count(Verdict.SLOWER)).isGreaterThanOrEqualTo(CELLS - 3);
  }

  @Test
  void oneTripledCellIsFoundAmongNoisyOnesWithThreeForks() {
    forkNoise = 0.04;
    cellNoise = cell -> 0.15;
    long found =
        IntStream.range(0, 100)
            .filter(trial -> compare(3, cell -> cell == 1 ? 3 : 1).count(Verdict.SLOWER) > 0)
            .count();
    assertThat(found).isGreaterThanOrEqualTo(90);
  }

  @Test
  void driftThatBothSidesMeetCancelsWithinARunButNotBetweenRuns() {
    drift = 0.3;
    forkNoise = 0.01;
    cellNoise = cell -> 0.03;
    assertThat(compare(3, cell -> 1.25).count(Verdict.SLOWER)).isGreaterThanOrEqualTo(CELLS - 3);
    separateRuns = true;
    assertThat(compare(3, cell -> 1.25).count(Verdict.SLOWER)).isZero();
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 2, 3})
  void exponentIntervalsCoverDespiteAnOverhead(double exponent) {
    int covered = 0;
    for (int trial = 0; trial < 200; trial++) {
      Runs runs = new Runs();
      double[] forks = luck(3).toArray();
      for (int size : List.of(10, 50, 100, 200, 400)) {
        double truth = 20 + 3000 * Math.pow(size / 400.0, exponent);
        runs.timed(Runs.cell("a", "usual", size), times(size, truth, forks));
      }
      Growth growth = Analysis.of(runs.build()).series().get(0).growth();
      assertThat(growth.model()).isNotEqualTo(Growth.Model.EXPONENTIAL);
      covered += growth.exponent().contains(exponent) ? 1 : 0;
    }
    assertThat(covered / 200.0).isGreaterThanOrEqualTo(0.91);
  }

  private Comparison compare(int forks, IntToDoubleFunction trueRatio) {
    Runs first = new Runs();
    Runs second = separateRuns ? new Runs() : first;
    double[] before = luck(forks).toArray();
    double[] after = luck(forks).toArray();
    for (int round = 0; round < forks; round++) {
      before[round] *= Math.exp(drift * round);
      after[round] *= Math.exp(drift * round);
    }
    for (int cell = 1; cell <= CELLS; cell++) {
      first.timed(Runs.cell("a", "usual", cell), times(cell, 100, before));
      second.timed(
          Runs.cell("b", "usual", cell), times(cell, 100 * trueRatio.applyAsDouble(cell), after));
    }
    Analysis baseline = Analysis.of(first.build());
    Analysis candidate = separateRuns ? Analysis.of(second.build()) : baseline;
    Pair pair =
        new Pair(baseline.side(new RuntimeId("a", "")), candidate.side(new RuntimeId("b", "")));
    return Comparison.of(List.of(pair), Verdict.DEFAULT_THRESHOLD).get(0);
  }

  private DoubleStream luck(int forks) {
    return DoubleStream.generate(() -> Math.exp(forkNoise * random.nextGaussian())).limit(forks);
  }

  private double[] times(int cell, double truth, double[] luck) {
    return DoubleStream.of(luck)
        .map(l -> truth * l * Math.exp(cellNoise.applyAsDouble(cell) * random.nextGaussian()))
        .toArray();
  }
}
