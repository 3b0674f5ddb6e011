package projectionbench.harness.redact;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import projectionbench.harness.io.Checksums;
import projectionbench.harness.model.Plan;

/**
 * The form in which settings and JVM options are stored. A secret can be in any key or value, so a
 * key is shown only if Spark or the JVM defines it, and its value only if its type is harmless.
 */
public final class StoredSettings {
  public static final String HIDDEN = "[hidden]";

  /** Several settings may share one --variant, though a value may hold commas too. */
  public static final String BETWEEN_SETTINGS = ",(?=spark\\.[\\w.]+=|-[XD])";

  private static final Pattern VM_FLAG = Pattern.compile("-XX:[+-]?(\\w+)");
  private static final Pattern STANDARD_OPTION =
      Pattern.compile(
          "-X(mx|ms|mn|ss)\\d{1,18}[kKmMgGtT]?|-X(int|comp|mixed|batch|rs|share:(on|off|auto))"
              + "|-server|-[ed]s?a|-verbose:(gc|class)|-Xlog:gc\\*?|--enable-preview"
              + "|--add-(opens|exports)=java\\.base/(java|sun|jdk)\\.[a-z.]+=ALL-UNNAMED");

  /** What Spark's own launcher passes to a JVM. */
  private static final Pattern LAUNCHER_OPTION =
      Pattern.compile(
          "-D(jdk\\.reflect\\.useDirectMethodHandle|io\\.netty\\.(tryReflectionSetAccessible|noUnsafe))"
              + "=(true|false)|-Dio\\.netty\\.allocator\\.type=pooled"
              + "|-Dio\\.netty\\.handler\\.ssl\\.defaultEndpointVerificationAlgorithm=NONE"
              + "|--sun-misc-unsafe-memory-access=allow");

  private StoredSettings() {}

  /** Puts a checksum in the place of what is hidden, so that a change to it is still noticed. */
  public static Plan hide(Plan plan) {
    Map<String, String> inputs = new TreeMap<>(plan.inputs());
    for (Plan.Setup runtime : plan.runtimes()) {
      List<String> hidden = hidden(runtime).stream().map(StoredSettings::lessSecret).toList();
      if (!hidden.isEmpty()) {
        String name = ("hidden settings " + runtime.id().variant()).strip();
        // Enough digits to notice a change, and too few to confirm a guess at a value.
        inputs.put(
            name, Checksums.of(plan.inputs().getOrDefault(name, "") + hidden).substring(0, 3));
      }
    }
    return new Plan(
        plan.suite(),
        plan.purpose(),
        plan.method(),
        plan.runtimes().stream().map(StoredSettings::shown).toList(),
        plan.workloads(),
        plan.cases(),
        inputs,
        plan.shard(),
        plan.searchedAxis());
  }

  /** A credential may be renewed in the middle of a run, so only its key counts. */
  private static String lessSecret(String option) {
    String key = option.split("=", 2)[0];
    return SecretNames.isSecret(key) ? key : option;
  }

  public static Plan.Setup shown(Plan.Setup setup) {
    return new Plan.Setup(
        setup.id(),
        shown(setup.settings()),
        setup.jvmOptions().stream().map(StoredSettings::shown).toList());
  }

  /** All settings whose keys are hidden become one entry. */
  public static Map<String, String> shown(Map<String, String> settings) {
    Map<String, String> shown = new TreeMap<>();
    settings.forEach((key, value) -> shown.put(key(key), value(key, value)));
    return shown;
  }

  /** Takes a {@code key=value} setting or a JVM option. */
  public static String shown(String option) {
    if (STANDARD_OPTION.matcher(option).matches() || LAUNCHER_OPTION.matcher(option).matches()) {
      return option;
    }
    String[] parts = option.split("=", 2);
    String key = parts[0].strip();
    if (!isDefined(key)) {
      return HIDDEN;
    }
    return parts.length == 2 ? key + "=" + value(key, parts[1]) : key;
  }

  public static String key(String key) {
    return isDefined(key) ? key : HIDDEN;
  }

  static String value(String key, String value) {
    return isHarmless(key, value) ? value : HIDDEN;
  }

  /** The settings and JVM options that storing would change, in full. */
  public static List<String> hidden(Plan.Setup setup) {
    return Stream.concat(
            new TreeMap<>(setup.settings())
                .entrySet().stream()
                    .filter(setting -> !setting.getKey().equals(HIDDEN))
                    .map(setting -> setting.getKey().strip() + "=" + setting.getValue()),
            setup.jvmOptions().stream())
        .filter(option -> !shown(option).equals(option))
        .toList();
  }

  private static boolean isDefined(String key) {
    return SparkSettings.defines(key.replaceFirst("^-D", ""))
        || key.matches("-D(file\\.encoding|user\\.(language|country|timezone))")
        || vmValue(key).isPresent();
  }

  private static boolean isHarmless(String key, String value) {
    return switch (key) {
      case "-Dfile.encoding" -> Charset.availableCharsets().containsKey(value);
      case "-Duser.language" -> List.of(Locale.getISOLanguages()).contains(value);
      case "-Duser.country" -> List.of(Locale.getISOCountries()).contains(value);
      case "-Duser.timezone" -> ZoneId.getAvailableZoneIds().contains(value);
      default ->
          SparkSettings.isHarmless(key.replaceFirst("^-D", ""), value)
              || (vmValue(key).filter(StoredSettings::isNumber).isPresent() && isNumber(value));
    };
  }

  private static boolean isNumber(String value) {
    return SparkSettings.NUMBER.matcher(value).matches();
  }

  /** The value that this JVM has for a {@code -XX} flag, which tells the flag's type. */
  private static Optional<String> vmValue(String key) {
    Matcher flag = VM_FLAG.matcher(key);
    if (!flag.matches()) {
      return Optional.empty();
    }
    try {
      var vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      return Optional.of(vm.getVMOption(flag.group(1)).getValue());
    } catch (IllegalArgumentException noSuchFlag) {
      return Optional.empty();
    }
  }
}
