package projectionbench.harness.model;

import java.util.List;
import java.util.stream.Stream;

/**
 * A Spark version, an API and a set of settings.
 *
 * @param variant the word {@code connect} for Spark Connect, then the name of the settings. It is
 *     empty for the classic API with the default settings
 */
public record RuntimeId(String spark, String variant) {
  public static final String CONNECT = "connect";

  public static RuntimeId of(String spark, boolean connect, String settingsName) {
    return new RuntimeId(spark, connect ? (CONNECT + " " + settingsName).strip() : settingsName);
  }

  public boolean onConnect() {
    return variant.equals(CONNECT) || variant.startsWith(CONNECT + " ");
  }

  /** The name given with {@code --variant}, or an empty string. */
  public String settingsName() {
    return onConnect() ? variant.substring(CONNECT.length()).strip() : variant;
  }

  /**
   * The baselines for this runtime among those before it in a run: the first with the same API, and
   * the one that differs in the API alone.
   */
  public List<RuntimeId> baselinesAmong(List<RuntimeId> earlier) {
    return Stream.concat(
            earlier.stream().filter(this::hasSameApi).limit(1),
            earlier.stream().filter(this::differsOnlyInApi))
        .toList();
  }

  /** Its baseline in another run: itself, else the first of {@link #baselinesAmong}, else any. */
  public RuntimeId baselineIn(List<RuntimeId> otherRun) {
    return otherRun.contains(this)
        ? this
        : baselinesAmong(otherRun).stream().findFirst().orElse(otherRun.get(0));
  }

  public boolean hasSameApi(RuntimeId other) {
    return onConnect() == other.onConnect();
  }

  private boolean differsOnlyInApi(RuntimeId other) {
    return other.equals(of(spark, !onConnect(), settingsName()));
  }

  @Override
  public String toString() {
    return variant.isEmpty() ? spark : spark + " " + variant;
  }
}
