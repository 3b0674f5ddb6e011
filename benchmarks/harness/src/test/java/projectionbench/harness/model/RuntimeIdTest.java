package projectionbench.harness.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RuntimeIdTest {
  private static final RuntimeId OLD = RuntimeId.of("4.0.1", false, "");
  private static final RuntimeId OLD_CONNECT = RuntimeId.of("4.0.1", true, "");
  private static final RuntimeId NEW = RuntimeId.of("4.1.2", false, "");
  private static final RuntimeId NEW_CONNECT = RuntimeId.of("4.1.2", true, "");

  @Test
  void theLabelNamesTheApiAndTheSettings() {
    RuntimeId id = RuntimeId.of("4.1.2", true, "small");
    assertThat(id).hasToString("4.1.2 connect small");
    assertThat(id.settingsName()).isEqualTo("small");
    assertThat(new RuntimeId("4.1.2", "connected").onConnect()).isFalse();
  }

  @Test
  void aPairWithinARunNeverDiffersInBothVersionAndApi() {
    assertThat(OLD_CONNECT.baselinesAmong(List.of(OLD))).containsExactly(OLD);
    assertThat(NEW.baselinesAmong(List.of(OLD, OLD_CONNECT))).containsExactly(OLD);
    assertThat(NEW_CONNECT.baselinesAmong(List.of(OLD, OLD_CONNECT, NEW)))
        .containsExactly(OLD_CONNECT, NEW);
  }

  @Test
  void anotherRunsBaselineHasTheSameApiOrElseTheSameVersion() {
    assertThat(NEW_CONNECT.baselineIn(List.of(OLD_CONNECT, NEW_CONNECT))).isEqualTo(NEW_CONNECT);
    assertThat(NEW_CONNECT.baselineIn(List.of(OLD, OLD_CONNECT))).isEqualTo(OLD_CONNECT);
    assertThat(NEW_CONNECT.baselineIn(List.of(OLD, NEW))).isEqualTo(NEW);
    assertThat(NEW_CONNECT.baselineIn(List.of(OLD))).isEqualTo(OLD);
  }
}
