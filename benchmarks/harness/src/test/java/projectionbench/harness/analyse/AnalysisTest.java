package projectionbench.harness.analyse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static projectionbench.harness.Runs.cell;

import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import projectionbench.harness.Runs;
import projectionbench.harness.analyse.Growth.Model;
import projectionbench.harness.model.Method;
import projectionbench.harness.store.Observation;
import projectionbench.harness.store.Status;
import projectionbench.harness.store.Timing;
import projectionbench.workloads.protocol.Metric;

class AnalysisTest {
  @Test
  void aCellIsTheGeometricMeanOfItsForksWithStudentsInterval() {
    Estimate time = only(new Runs().timed(cell("a", "usual", 1), 50, 100, 200)).measured().time();
    // 4.3027 is t for 2 degrees of freedom; the logs' standard deviation is ln 2.
    assertThat(time.value()).isCloseTo(100, within(1e-6));
    assertThat(time.high()).isCloseTo(100 * Math.pow(2, 4.3027 / Math.sqrt(3)), within(0.1));
  }

  @Test
  void oneForkHasNoInterval() {
    Measurement one = only(new Runs().timed(cell("a", "usual", 1), 50)).measured();
    assertThat(one.time().hasInterval()).isFalse();
    assertThat(one.warnings()).contains(Measurement.Warning.FEW_FORKS);
  }

  @Test
  void aTimeoutInOneForkIsNotHiddenByTheOthers() {
    Runs runs = new Runs().timed(cell("a", "usual", 1), 50, 50);
    runs.add(Observation.failure(cell("a", "usual", 1), 3, Status.TIMEOUT, "slow"));
    assertThat(only(runs).status()).isEqualTo(Status.TIMEOUT);
  }

  @Test
  void growthIsToldApart() {
    Growth cubic = fit(n -> 30 + 1e-4 * n * n * n, 10, 50, 100, 200, 400);
    assertThat(cubic.model()).isEqualTo(Model.POWER);
    assertThat(cubic.exponent().value()).isCloseTo(3, within(0.1));
    assertThat(cubic.millisAt(400)).isCloseTo(6430, within(300.0));

    Growth doubling = fit(n -> 20 + 1e-4 * Math.pow(2, n), 10, 18, 20, 22, 24, 26);
    assertThat(doubling.model()).isEqualTo(Model.EXPONENTIAL);
    assertThat(doubling.exponent().value()).isCloseTo(1, within(0.05));

    assertThat(fit(n -> 20, 10, 100, 1000).model()).isEqualTo(Model.FLAT);
  }

  @Test
  void tooLittleDataIsSaidToBe() {
    assertThat(fit(n -> n * n, 10, 100).note()).contains("fewer than 3");
    assertThat(fit(n -> 600 + n * n, 10, 20, 40).note()).contains("cannot tell");
  }

  @Test
  void adviceAvoidsAStrategyThatFailsElsewhere() {
    Runs runs = new Runs();
    for (int size : new int[] {10, 100, 1000}) {
      runs.timed(cell("a", "usual", size), size, size * 1.01, size * 0.99);
      runs.timed(cell("a", "quick", size), 10, 10.1, 9.9);
    }
    runs.failed(cell("a", "brittle", 100), Status.OUT_OF_MEMORY)
        .timed(cell("a", "brittle", 1000), 9, 9, 9);
    Advice advice = Analysis.of(runs.build()).advice().get(0);
    assertThat(advice.best().benchCase().strategy()).isEqualTo("quick");
    assertThat(advice.speedUp().value()).isCloseTo(100, within(0.1));
    assertThat(advice.mattersFrom()).isEqualTo(new Advice.Threshold("columns", 100));
  }

  @Test
  void theLuckOfAForkCancelsInASpeedUp() {
    Runs runs =
        new Runs()
            .timed(cell("a", "usual", 1), 100, 202, 396)
            .timed(cell("a", "quick", 1), 50, 100, 200);
    Estimate gain = Analysis.of(runs.build()).advice().get(0).speedUp();
    assertThat(gain.low()).isBetween(1.9, 2.0);
    assertThat(gain.high()).isBetween(2.0, 2.1);
  }

  @Test
  void everyVerdictIsReached() {
    Runs runs = new Runs();
    for (int size = 1; size <= 5; size++) {
      runs.timed(cell("a", "usual", size), 100, 101, 99);
    }
    runs.failed(cell("a", "usual", 6), Status.TIMEOUT)
        .timed(cell("a", "usual", 7), 1, 1, 1)
        .failed(cell("b", "usual", 1), Status.STACK_OVERFLOW)
        .timed(cell("b", "usual", 2), 200, 202, 198)
        .timed(cell("b", "usual", 3), 50, 51, 49)
        .timed(cell("b", "usual", 4), 100, 130, 150)
        .timed(cell("b", "usual", 5), 101, 100, 102)
        .timed(cell("b", "usual", 6), 1, 1, 1);
    Comparison comparison = compare(runs);
    assertThat(comparison.changes())
        .extracting(change -> change.benchCase().params().size("columns") + " " + change.verdict())
        .containsExactly("1 broke", "2 slower", "6 fixed", "3 faster", "4 inconclusive", "5 same");
    assertThat(comparison.changes().get(4).forksNeeded()).isBetween(4, 20);
    assertThat(comparison.changes().get(1).movedRules().get(0).candidateMillis())
        .isEqualTo(100, within(0.1));
    assertThat(comparison.onlyInBaseline()).containsExactly(cell("a", "usual", 7).benchCase());
    assertThat(GateResult.of(Gate.TIME, List.of(comparison)).regressions()).hasSize(2);
    assertThat(GateResult.of(Gate.STEADY, List.of(comparison)).regressions()).hasSize(1);
  }

  @Test
  void oneForkASideIsInconclusiveHoweverLargeTheGap() {
    Change change =
        compare(new Runs().timed(cell("a", "usual", 1), 1).timed(cell("b", "usual", 1), 100))
            .changes()
            .get(0);
    assertThat(change.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(change.forksNeeded()).isEqualTo(3);
  }

  @Test
  void allocationAndAnswersAreComparedToo() {
    Runs runs =
        new Runs().timed(cell("a", "usual", 1), 9, 9, 9).timed(cell("a", "usual", 2), 9, 9, 9);
    for (int fork = 1; fork <= 3; fork++) {
      runs.add(Runs.observation(cell("b", "usual", 1), fork, 9, 2e6, "x1"));
      runs.add(Runs.observation(cell("b", "usual", 2), fork, 9, 1e6, "x2"));
    }
    var changes = compare(runs).changes();
    assertThat(changes.get(0).answersDiffer()).isTrue();
    assertThat(changes.get(1).verdict()).isEqualTo(Verdict.SAME);
    assertThat(changes.get(1).verdict(Gate.STEADY)).isEqualTo(Verdict.SLOWER);
  }

  @Test
  void aRatioBeyondTheThresholdIsNeverTheSame() {
    Runs runs =
        new Runs()
            .timed(cell("a", "usual", 1), 100, 100, 100)
            .timed(cell("b", "usual", 1), 109, 111, 113);
    // A family's false discoveries are held down by a p-value that this ratio does not reach.
    Verdict.Rule strict = new Verdict.Rule(0.10, 1e-9);

    assertThat(compare(runs).changes().get(0).verdict()).isEqualTo(Verdict.SLOWER);
    assertThat(strict.judge(LogMean.of(List.of(1.09, 1.11, 1.13)))).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(strict.judge(LogMean.of(List.of(1.07, 1.09, 1.11)))).isEqualTo(Verdict.SAME);
  }

  @Test
  void pausesAreChargedByAllocationUnlessACallFillsTheHeapItself() {
    Runs runs = new Runs();
    double[][] pauseAndBytes = {{40, 1e7}, {0, 3e7}, {500, 2e9}};
    for (int size = 0; size < pauseAndBytes.length; size++) {
      double pause = pauseAndBytes[size][0];
      var metrics =
          Map.of(Metric.TIME, 100 + pause, Metric.GC, pause, Metric.ALLOC, pauseAndBytes[size][1]);
      runs.add(
          Runs.observation(cell("a", "usual", size + 1), 1, 1, 1, "x")
              .with(List.of(new Timing(1, metrics))));
    }

    assertThat(Analysis.of(runs.build()).results())
        .extracting(result -> Math.round(result.millis()))
        .containsExactly(110L, 130L, 600L);
    assertThat(Analysis.of(runs.build(Method.Mode.COLD, 2)).results())
        .extracting(result -> Math.round(result.millis()))
        .containsExactly(140L, 100L, 600L);
  }

  private static Comparison compare(Runs runs) {
    return Analysis.of(runs.build()).comparisons(Verdict.DEFAULT_THRESHOLD).get(0);
  }

  private static Result only(Runs runs) {
    return Analysis.of(runs.build()).results().get(0);
  }

  private static Growth fit(IntToDoubleFunction millis, int... sizes) {
    Runs runs = new Runs();
    for (int i = 0; i < sizes.length; i++) {
      double truth = millis.applyAsDouble(sizes[i]);
      double noise = i % 2 == 0 ? 1.03 : 0.97;
      runs.timed(cell("a", "usual", sizes[i]), truth * noise, truth, truth / noise);
    }
    return Analysis.of(runs.build()).series().get(0).growth();
  }
}
