package projectionbench.harness.run.launch;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import projectionbench.harness.input.Experiment;
import projectionbench.harness.input.Jars;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.input.SparkDistribution;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Workload;
import projectionbench.harness.run.log.RunLog;
import projectionbench.workloads.protocol.Switches;
import tools.jackson.databind.json.JsonMapper;

/** Works out the command that starts a worker JVM beside a runtime's Spark. */
public final class Launcher {
  private static final String WORKER = "projectionbench.workloads.worker.Worker";
  private static final List<String> TOOLS =
      List.of("org.openjdk.jmh.Main", "joptsimple.OptionParser", "one.profiler.AsyncProfiler");

  /** The user's options come later, and so win. */
  private static final List<String> FIXED_OPTIONS =
      List.of(
          "-XX:+ExitOnOutOfMemoryError",
          // On Ctrl-C, die at once: a Spark that shuts down in mid-call would report a failure.
          "-Xrs",
          "-XX:+PerfDisableSharedMem",
          "-Djmh.ignoreLock=true",
          "-Dfile.encoding=UTF-8",
          "-Duser.language=en",
          "-Duser.country=US",
          "-Duser.timezone=UTC");

  private final Experiment experiment;
  private final Releases releases;
  private final JdkSelection jdks;
  private final RunLog log;
  private final Map<SparkDistribution, List<Path>> sparkJars = new HashMap<>();
  private final Map<RuntimeSpec, List<String>> sparkOptions = new HashMap<>();

  public Launcher(Experiment experiment, Releases releases, JdkSelection jdks, RunLog log) {
    this.jdks = jdks;
    this.experiment = experiment;
    this.releases = releases;
    this.log = log;
  }

  public List<Path> sparkJars(SparkDistribution spark) {
    Path installed = spark.jars();
    if (installed == null && !sparkJars.containsKey(spark)) {
      log.say("Resolving Spark " + spark.label() + (spark.connect() ? " with Connect" : ""));
      sparkJars.put(spark, releases.jars(spark));
    }
    return installed == null
        ? sparkJars.getOrDefault(spark, List.of())
        : List.of(installed.resolve("*"));
  }

  /** The worker keeps all its files in {@code scratch}, which only this user can read. */
  public ProcessBuilder command(RuntimeSpec target, Method.Mode mode, Path scratch)
      throws IOException {
    experiment.data().requireJarsUnchanged(experiment.plan());
    List<String> command = new ArrayList<>(List.of(jdk(target).getExecutable().toString()));
    command.addAll(FIXED_OPTIONS);
    command.addAll(JitOptions.of(mode, jdk(target).getMajorVersion()));
    if (target.jvmOptions().stream().noneMatch(option -> option.matches("-XX:\\+Use\\w+GC"))) {
      command.add("-XX:+UseParallelGC");
    }
    command.addAll(sparkOptions(target, scratch));
    for (String option : target.heapAndJvmOptions()) {
      // A heap that resizes changes speed as it does.
      command.addAll(
          option.startsWith("-Xmx")
              ? List.of(option.replace("-Xmx", "-Xms"), option)
              : List.of(option));
    }
    switches(target, mode, scratch).forEach((key, value) -> command.add("-D" + key + "=" + value));
    command.addAll(List.of("-cp", classPath(target), WORKER));

    ProcessBuilder builder = new ProcessBuilder(command);
    // These would point the fork's client at a server of the user's.
    builder.environment().keySet().removeAll(List.of("SPARK_REMOTE", "SPARK_CONNECT_MODE"));
    if (!target.onCluster()) {
      builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
      builder.environment().remove("SPARK_LOCAL_DIRS");
    }
    return builder.redirectErrorStream(true);
  }

  private List<String> sparkOptions(RuntimeSpec target, Path scratch) throws IOException {
    List<String> options = sparkOptions.get(target);
    if (options == null) {
      options = SparkJvmOptions.of(target.spark(), jdk(target), classPath(target), scratch);
      sparkOptions.put(target, options);
    }
    return options;
  }

  private String classPath(RuntimeSpec target) {
    return Stream.of(ownJars(), sparkJars(target.spark()), experiment.data().jars())
        .flatMap(List::stream)
        .map(Path::toString)
        .collect(joining(File.pathSeparator));
  }

  private Map<String, Object> switches(RuntimeSpec target, Method.Mode mode, Path scratch)
      throws IOException {
    Map<String, Object> switches = new HashMap<>();
    switches.put("java.io.tmpdir", scratch);
    switches.put(Switches.SCRATCH, scratch);
    switches.put(Switches.CONNECT, target.spark().connect());
    switches.put(Switches.COLD, mode == Method.Mode.COLD);
    switches.put(Switches.ISOLATED, mode == Method.Mode.ISOLATED);

    Properties settings = new Properties();
    if (mode == Method.Mode.STEADY) {
      // Spark's memory pages are otherwise up to 64 MB, and are allocated in some calls only.
      settings.put("spark.buffer.pageSize", "1m");
    }
    settings.putAll(target.settings());
    if (target.onCluster()) {
      String own =
          Stream.concat(ownJars().stream(), experiment.data().jars().stream())
              .map(jar -> jar.toUri().toString())
              .collect(joining(","));
      settings.merge("spark.jars", own, (theirs, ours) -> theirs + "," + ours);
    }
    Path settingsFile = scratch.resolve("spark.properties");
    try (OutputStream out = Files.newOutputStream(settingsFile)) {
      settings.store(out, null);
    }
    switches.put(Switches.SETTINGS, settingsFile);

    Path input = experiment.data().input();
    if (input != null) {
      switches.put(Switches.INPUT, input.toAbsolutePath());
    }
    if (experiment.data().pipeline() != null) {
      Path pipeline = scratch.resolve("pipeline.json");
      JsonMapper.shared().writeValue(pipeline.toFile(), experiment.data().pipeline());
      switches.put(Switches.PIPELINE, pipeline);
    }
    return switches;
  }

  private List<Path> ownJars() {
    Stream<String> workloads = experiment.plan().workloads().stream().map(Workload::className);
    return Stream.of(Stream.of(WORKER, Jars.LIBRARY), workloads, TOOLS.stream())
        .flatMap(names -> names)
        .filter(Jars::exists)
        .map(Jars::holding)
        .distinct()
        .toList();
  }

  private Jdk jdk(RuntimeSpec target) {
    return jdks.getJdk(target.id());
  }
}
