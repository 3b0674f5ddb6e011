package projectionbench.harness.present.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class FlameGraphsTest {
  @Test
  void aNewWrapperIsLeftOutOfADifferenceAndANewRuleOrLeafIsNot() {
    Map<String, Long> before = Map.of("Frame.select;Old.apply", 5L);
    Map<String, Long> after =
        Map.of(
            "Frame.select;Wrapper.run;Old.apply", 5L,
            "Frame.select;Wrapper.run;New.apply;Helper.find;Leaf.hash", 7L);

    assertThat(FlameGraphs.aligned(after, before))
        .isEqualTo(Map.of("Frame.select;Old.apply", 5L, "Frame.select;New.apply;Leaf.hash", 7L));
  }
}
