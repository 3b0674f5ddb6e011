package projectionbench.harness.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import projectionbench.harness.Runs;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Verdict;
import projectionbench.harness.store.Status;

class BisectionTest {
  private static final double FAILS = -1;
  private static final double LACKS = -2;

  @Test
  void findsAStepInEitherDirection() {
    assertBlames("r4", 10, 10, 10, 10, 90, 90, 90);
    assertBlames("r1", 90, 10, 10, 10, 10);
    assertBlames("r2", FAILS, FAILS, 10, 10, 10);
    assertBlames("r3", 10, 50, 10, FAILS);
  }

  @Test
  void saysWhenTheEvidenceIsWeak() {
    assertThat(bisect(10, 10, 10.2).doubt()).contains("do not clearly differ");
    assertThat(bisect(10, 14, 20, 28, 40).doubt()).contains("less than half");
    assertThat(bisect(10, 10, FAILS, 90, 90).doubt()).contains("does not work on r2");
  }

  @Test
  void aStrategyThatMerelyBecameSupportedIsNotFollowed() {
    Bisection supported = bisect(LACKS, LACKS, 10, 10);

    assertThat(supported.doubt()).contains("r0 does not support");
    assertThat(ReleaseWalk.weight(supported.overall()))
        .isLessThan(ReleaseWalk.weight(bisect(10, 10).overall()))
        .isLessThan(ReleaseWalk.weight(bisect(10, 15).overall()));
  }

  @Test
  void aReleaseIsNotBlamedWhenTheJdkChangesWithIt() {
    Bisection found = bisect(10, 10, 90, 90);

    assertThat(found.withJdks("17.0.20", "17.0.20").doubt()).isEmpty();
    assertThat(found.withJdks("11.0.2", "17.0.20").doubt())
        .contains("r1 ran on JDK 11.0.2 and r2 on JDK 17.0.20", "--good r1 --bad r2");
  }

  private static void assertBlames(String release, double... millis) {
    Bisection found = bisect(millis);
    assertThat(found.after()).isEqualTo(release);
    assertThat(found.doubt()).isEmpty();
  }

  private static Bisection bisect(double... millis) {
    List<String> releases = IntStream.range(0, millis.length).mapToObj(i -> "r" + i).toList();
    return Bisection.find(
        releases,
        (older, newer) -> {
          Runs runs = new Runs();
          for (String release : List.of(older, newer)) {
            double ms = millis[releases.indexOf(release)];
            if (ms < 0) {
              runs.failed(
                  Runs.cell(release, "usual", 1),
                  ms == FAILS ? Status.TIMEOUT : Status.UNSUPPORTED);
            } else {
              runs.timed(Runs.cell(release, "usual", 1), ms, ms * 1.02, ms * 0.98);
            }
          }
          return Analysis.of(runs.build())
              .comparisons(Verdict.DEFAULT_THRESHOLD)
              .get(0)
              .changes()
              .get(0);
        });
  }
}
