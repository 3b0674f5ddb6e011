package projectionbench.workloads.measure;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import projectionbench.workloads.channel.Channel;
import projectionbench.workloads.protocol.Event;
import projectionbench.workloads.protocol.Switches;
import projectionbench.workloads.shim.Catalyst;
import projectionbench.workloads.shim.Connect;
import projectionbench.workloads.shim.ServerPhases;
import projectionbench.workloads.shim.SparkVersion;

/** Makes the one Spark session of this JVM: embedded, on loopback, with no UI. */
public final class Sessions {
  private static final String[] ALWAYS_REPORTED = {
    "spark.master",
    "spark.sql.ansi.enabled",
    "spark.sql.adaptive.enabled",
    "spark.sql.shuffle.partitions",
    "spark.sql.session.timeZone"
  };

  private static final String EXTENSIONS = "spark.sql.extensions";

  private static @Nullable SparkSession session;
  private static boolean onClient;

  private Sessions() {}

  /**
   * The session for a workload's code. On a Connect runtime it is the client during a call and the
   * {@code prepare()} before it. At all other times it is classic, so an answer can use RDDs.
   */
  public static synchronized SparkSession get() {
    SparkSession classic = classic();
    return onClient ? Connect.get().client() : classic;
  }

  /** Chooses what {@link #get} returns, and returns the earlier choice. */
  static synchronized boolean useClient(boolean use) {
    boolean before = onClient;
    onClient = use;
    return before;
  }

  /** The driver's own session. It is made active here, since each JMH run has a new thread. */
  public static synchronized SparkSession classic() {
    if (session == null) {
      session = start();
    }
    SparkSession.setActiveSession(session);
    return session;
  }

  /** Refuses a strategy that needs a later Spark than this one. */
  public static void require(int major, int minor, String feature) {
    if (!SparkVersion.isAtLeast(major, minor)) {
      throw Refusal.unsupported(feature + " needs Spark " + major + "." + minor + " or later");
    }
  }

  private static SparkSession start() {
    Map<String, String> chosen = chosenSettings();

    Map<String, String> defaults = new TreeMap<>();
    defaults.put("spark.ui.enabled", "false");
    defaults.put("spark.ui.showConsoleProgress", "false");
    defaults.put("spark.sql.shuffle.partitions", "2");
    defaults.put("spark.sql.session.timeZone", "UTC");
    // Spark would keep the plans of the last 1,000 calls on the heap.
    defaults.put("spark.sql.ui.retainedExecutions", "10");
    defaults.put("spark.ui.retainedJobs", "50");
    defaults.put("spark.ui.retainedStages", "50");
    defaults.put("spark.sql.warehouse.dir", scratch("warehouse").toUri().toString());
    if (chosen.getOrDefault("spark.master", "local").startsWith("local")) {
      defaults.put("spark.driver.host", "127.0.0.1");
      defaults.put("spark.driver.bindAddress", "127.0.0.1");
    }
    SparkSession.Builder builder =
        SparkSession.builder().appName("projection-bench").master("local[2]");
    // The builder overrides system properties, so a default would hide a -Dspark.* JVM option.
    defaults.forEach((key, value) -> builder.config(key, System.getProperty(key, value)));
    if (Connect.isOn()) {
      Connect.configure(builder);
    }
    chosen.forEach(builder::config);
    SparkSession started = builder.getOrCreate();
    if (Connect.isOn()) {
      Connect.start(started).server().listenerManager().register(new ServerPhases());
    }

    Event ready = Event.of(Event.Kind.REPORT);
    ready.environment = describe(started, chosen);
    Channel.send(ready);
    return started;
  }

  /** Spark only logs a missing extension class, and would measure the runtime without it. */
  static void requireExtensionClasses() {
    String classNames = classic().sparkContext().getConf().get(EXTENSIONS, "");
    for (String className : StringUtils.split(classNames, ", ")) {
      try {
        Class.forName(className, false, Sessions.class.getClassLoader());
      } catch (ClassNotFoundException e) {
        throw Refusal.badInput(
            EXTENSIONS
                + " names "
                + className
                + ", which is not on the class path. Add it with --jar");
      }
    }
  }

  /** A new folder among this JVM's temporary files. */
  public static Path scratch(String prefix) {
    try {
      Path folder = Files.createTempDirectory(prefix);
      folder.toFile().deleteOnExit();
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, String> chosenSettings() {
    Map<String, String> settings = new TreeMap<>();
    String file = System.getProperty(Switches.SETTINGS);
    if (file != null) {
      try (InputStream in = Files.newInputStream(Paths.get(file))) {
        Properties properties = new Properties();
        properties.load(in);
        properties.forEach((key, value) -> settings.put((String) key, (String) value));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return settings;
  }

  private static Event.Environment describe(SparkSession spark, Map<String, String> chosen) {
    Event.Environment environment = new Event.Environment();
    environment.spark = spark.version();
    environment.scala = scala.util.Properties.versionNumberString();
    environment.jdk = System.getProperty("java.version");
    environment.vm = System.getProperty("java.vm.name");
    environment.heapBytes = Runtime.getRuntime().maxMemory();
    environment.jvmFlags = ManagementFactory.getRuntimeMXBean().getInputArguments();
    for (String key : ALWAYS_REPORTED) {
      if (key.equals("spark.master") || Catalyst.knowsSetting(key)) {
        environment.settings.put(key, spark.conf().get(key));
      }
    }
    environment.settings.putAll(chosen);
    for (String key : chosen.keySet()) {
      if (key.startsWith("spark.sql.") && !Catalyst.knowsSetting(key)) {
        environment.unknownSettings.add(key);
      }
    }
    return environment;
  }
}
