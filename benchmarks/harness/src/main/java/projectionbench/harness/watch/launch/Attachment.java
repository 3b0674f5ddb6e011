package projectionbench.harness.watch.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import projectionbench.harness.input.Jars;

/** The temporary files and the variables that put the recorder into an unchanged job's driver. */
public final class Attachment implements Closeable {
  private static final String AGENT = "projectionbench.recorder.Agent";
  private static final String SERVICE =
      "META-INF/services/org.apache.spark.sql.SparkSessionExtensionsProvider";
  private static final List<String> PYTHON_FILES =
      List.of("projectionbench_watch.py", "projectionbench/recorder/sitecustomize.py");

  /** The start script sets LC_ALL for the harness's own sake, and keeps the user's value here. */
  private static final String USERS_LOCALE = "PROJECTION_BENCH_LC_ALL";

  private final Path scratch;
  private final String agentOption;

  public Attachment() throws IOException {
    scratch = Files.createTempDirectory("projection-bench-watch");
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", AGENT);
    manifest
        .getMainAttributes()
        .putValue("Class-Path", Jars.holding(AGENT).toUri().toASCIIString());
    Path agent = scratch.resolve("agent.jar");
    new JarOutputStream(Files.newOutputStream(agent), manifest).close();

    Path service = scratch.resolve("service.jar");
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(service))) {
      jar.putNextEntry(new JarEntry(SERVICE));
      jar.write("projectionbench.recorder.WatchExtension\n".getBytes(UTF_8));
    }
    for (String name : PYTHON_FILES) {
      Files.write(
          scratch.resolve(FilenameUtils.getName(name)),
          IOUtils.resourceToByteArray(name, Attachment.class.getClassLoader()));
    }
    agentOption = "-javaagent:" + agent + "=" + service;
  }

  /**
   * The command, with the recorder. {@code SPARK_SUBMIT_OPTS} reaches only the JVM that is the
   * driver in client mode, which PySpark starts too. {@code JAVA_TOOL_OPTIONS} reaches every JVM,
   * but makes each print a line, so it is used only if asked for.
   */
  public ProcessBuilder command(
      List<String> words, Path folder, boolean everyJvm, boolean keepLiterals) {
    List<String> command = new ArrayList<>(words);
    if (!everyJvm && FilenameUtils.getBaseName(words.get(0)).equals("java")) {
      command.add(1, agentOption);
    }
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    Map<String, String> variables = builder.environment();
    variables.merge(
        everyJvm ? "JAVA_TOOL_OPTIONS" : "SPARK_SUBMIT_OPTS",
        "\"" + agentOption + "\"",
        (theirs, ours) -> theirs + " " + ours);
    variables.merge(
        "PYTHONPATH",
        scratch.toString(),
        (theirs, ours) -> theirs.isEmpty() ? ours : ours + File.pathSeparator + theirs);
    variables.put("PROJECTION_BENCH_WATCH_DIR", folder.toAbsolutePath().toString());
    variables.put("PROJECTION_BENCH_WATCH_KEEP_LITERALS", String.valueOf(keepLiterals));
    String locale = variables.remove(USERS_LOCALE);
    if (locale != null) {
      variables.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
    }
    return builder;
  }

  @Override
  public void close() {
    FileUtils.deleteQuietly(scratch.toFile());
  }
}
