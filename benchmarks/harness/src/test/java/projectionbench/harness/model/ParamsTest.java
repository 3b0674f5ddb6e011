package projectionbench.harness.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParamsTest {
  @ParameterizedTest
  @CsvSource({
    "columns=20 heap=1g, columns=10 heap=1g, true",
    "columns=10 heap=1g, columns=20 heap=1g, false",
    "columns=20 heap=2g, columns=10 heap=1g, false",
    "columns=20 heap=none, columns=10 heap=1, false"
  })
  void aLargerSizeCoversASmallerOneOnlyWithTheSameWords(String one, String other, boolean covers) {
    assertThat(Params.parse(one).covers(Params.parse(other))).isEqualTo(covers);
  }
}
