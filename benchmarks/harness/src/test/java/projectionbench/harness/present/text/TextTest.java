package projectionbench.harness.present.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import projectionbench.harness.analyse.Estimate;
import projectionbench.harness.analyse.Growth;

class TextTest {
  @ParameterizedTest
  @CsvSource({
    "0.0342,0.034 ms",
    "1.234,1.2 ms",
    "99.7,100 ms",
    "340,340 ms",
    "999.7,1 s",
    "6149,6.1 s",
    "125000,125 s"
  })
  void durations(double millis, String text) {
    assertThat(Text.duration(millis)).isEqualTo(text);
  }

  @Test
  void ratiosKeepSmallChangesVisibleAndAdmitAMissingInterval() {
    assertThat(Text.ratio(new Estimate(52.3, 41.2, 66.4))).isEqualTo("52x (41 to 66)");
    assertThat(Text.ratio(new Estimate(1.04, 0.984, 1.1))).isEqualTo("1.04x (0.98 to 1.10)");
    assertThat(Text.ratio(Estimate.bare(0.0031))).isEqualTo("0.0031x (no interval)");
  }

  @Test
  void anUnclearFitShowsNoExponent() {
    Growth unclear = new Growth(Growth.Model.UNCLEAR, new Estimate(2, 0.5, 4), 1, 1, "noisy");
    assertThat(Text.growth(unclear)).isEqualTo("growth unclear");
  }

  @Test
  void namesThatDifferNeverShareAFile() {
    assertThat(
            Stream.of("a/b", "a:b", "a-b", "A-b", "x".repeat(300), "x".repeat(301)).map(Text::slug))
        .doesNotHaveDuplicates()
        .allMatch(slug -> slug.matches("[a-z0-9.-]{1,90}"));
  }
}
