package projectionbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static projectionbench.harness.cli.HarnessProcess.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import projectionbench.harness.input.SparkDistribution;
import projectionbench.harness.model.Catalog;
import projectionbench.harness.run.launch.Releases;

/** A real standalone master with two workers on loopback, started from a Spark home. */
@Tag("slow")
class ClusterTest {
  private final List<Process> daemons = new ArrayList<>();

  @TempDir Path home;

  @Test
  void answersAreCheckedOnExecutorsThatHaveNoCodeOfOurs() throws IOException {
    SparkDistribution spark = SparkDistribution.parse(Catalog.load().defaultSpark());
    Path jars = Files.createDirectories(home.resolve("spark/jars"));
    for (Path jar : new Releases(false).jars(spark)) {
      Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
    }
    Files.createFile(home.resolve("spark/RELEASE"));
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String master = "spark://127.0.0.1:" + port;
    start(spark, "master", "master.Master", "--port " + port);
    await(() -> log("master").contains("ALIVE"));
    for (String worker : List.of("one", "two")) {
      start(spark, worker, "worker.Worker", "--cores 1 --memory 1g " + master);
    }
    await(() -> log("one").contains("registered with") && log("two").contains("registered with"));

    Cli check =
        HarnessProcess.run(
            home,
            List.of(),
            "check --workload add-columns,pivot,enrich-rows,json-cleanse --strategy layered,two-phase,map"
                + " --param depth=1 --conf spark.driver.host=127.0.0.1 --master "
                + master
                + " --spark",
            home.resolve("spark"));
    assertThat(check.status()).as(check.output()).isZero();
    assertThat(check.output()).contains("-installed: 9 ok, 1 unsupported");
    assertThat(List.of(log("one"), log("two"))).allMatch(log -> log.contains("launch executor"));
  }

  private void start(SparkDistribution spark, String name, String daemon, String arguments)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-Dspark.master.rest.enabled=false",
            "-Djava.io.tmpdir=" + home));
    command.addAll(List.of("-cp", home.resolve("spark/jars/*").toString()));
    command.add("org.apache.spark.deploy." + daemon);
    command.addAll(List.of(Cli.arguments("--host 127.0.0.1 --webui-port 0 " + arguments)));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("SPARK_HOME", home.resolve("spark").toString());
    builder.environment().put("SPARK_SCALA_VERSION", spark.scala());
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    daemons.add(builder.redirectOutput(home.resolve(name + ".log").toFile()).start());
  }

  private String log(String name) {
    try {
      return Files.readString(home.resolve(name + ".log"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @AfterEach
  void stop() {
    for (Process daemon : daemons) {
      daemon.descendants().forEach(ProcessHandle::destroyForcibly);
      daemon.destroyForcibly().onExit().join();
    }
  }
}
