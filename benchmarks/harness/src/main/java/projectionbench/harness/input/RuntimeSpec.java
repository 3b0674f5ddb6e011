package projectionbench.harness.input;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.RuntimeId;

/**
 * All that it takes to start a runtime. It may hold secrets, and is never stored.
 *
 * @param javaOption null if the JDK is selected automatically
 */
public record RuntimeSpec(
    RuntimeId id,
    SparkDistribution spark,
    @Nullable JavaOption javaOption,
    Map<String, String> settings,
    List<String> jvmOptions) {

  private static final String DEFAULT_HEAP = "-Xmx2g";
  private static final Pattern HEAP = Pattern.compile("-Xmx(\\d{1,18})([kKmMgGtT]?)");

  /** With nothing hidden. */
  Plan.Setup realSetup() {
    return new Plan.Setup(id, settings, jvmOptions);
  }

  /** The default heap comes first, so that the user's own wins. */
  public List<String> heapAndJvmOptions() {
    return Stream.concat(Stream.of(DEFAULT_HEAP), jvmOptions.stream()).toList();
  }

  public long heapBytes() {
    Matcher last =
        heapAndJvmOptions().stream()
            .map(HEAP::matcher)
            .filter(Matcher::matches)
            .reduce((earlier, later) -> later)
            .orElseThrow();
    int unit = " kmgt".indexOf(last.group(2).toLowerCase(Locale.ROOT));
    return Long.parseLong(last.group(1)) << (10 * unit);
  }

  public boolean onCluster() {
    return !settings.getOrDefault("spark.master", "local").matches("local(\\[.*)?");
  }
}
