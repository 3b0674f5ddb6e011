package projectionbench.harness.store;

import java.util.List;
import java.util.Map;
import projectionbench.harness.redact.StoredSettings;

/**
 * What a runtime's JVM and session really had.
 *
 * @param unknownSettings chosen {@code spark.sql} keys that this version does not know
 */
public record Environment(
    String spark,
    String scala,
    String jdk,
    String vm,
    long heapMb,
    List<String> jvmFlags,
    Map<String, String> settings,
    List<String> unknownSettings) {

  public Environment withSettingsHidden() {
    return new Environment(
        spark,
        scala,
        jdk,
        vm,
        heapMb,
        jvmFlags.stream().map(StoredSettings::shown).toList(),
        StoredSettings.shown(settings),
        unknownSettings.stream().map(StoredSettings::key).distinct().toList());
  }
}
