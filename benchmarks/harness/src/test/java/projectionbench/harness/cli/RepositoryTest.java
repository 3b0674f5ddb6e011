package projectionbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark is fetched through the mirror in the user's settings, or not at all. */
class RepositoryTest {
  @TempDir Path home;

  @Test
  void aMistypedVersionGetsTheNearestRelease() throws IOException {
    for (String scala : List.of("2.11", "2.12", "2.13")) {
      Path artifact =
          Files.createDirectories(home.resolve("mirror/org/apache/spark/spark-sql_" + scala));
      Files.writeString(
          artifact.resolve("maven-metadata.xml"),
          """
          <metadata><versioning><versions>
            <version>3.4.4</version><version>3.5.10</version>
          </versions></versioning></metadata>
          """);
    }
    Cli typo = run(home.resolve("mirror").toUri().toString(), "run --spark 3.5.100");
    assertThat(typo.output()).contains("unknown Spark version '3.5.100'. Did you mean '3.5.10'?");
    assertThat(typo.status()).isEqualTo(2);
  }

  @Test
  void noNetworkAndAColdCacheCannotRun() throws IOException {
    Cli cold = run(deadMirror(), "run");
    assertThat(cold.output()).contains("cannot fetch Spark").doesNotContain("\tat ");
    assertThat(cold.status()).isEqualTo(3);
    assertThat(home.resolve("work")).isEmptyDirectory();
  }

  @Test
  @Tag("slow")
  void noNetworkAndAWarmCacheRuns() throws IOException {
    String check = "check --workload faults --strategy right " + HarnessProcess.QUICK_JVM;
    assertThat(HarnessProcess.run(home, List.of(), check).status()).isZero();
    Cli warm = HarnessProcess.run(home, List.of(), check + " --offline");
    assertThat(warm.output()).contains("1 ok");
  }

  /** A loopback port that this test held a moment ago, and on which nothing listens. */
  private static String deadMirror() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "http://127.0.0.1:" + socket.getLocalPort();
    }
  }

  private Cli run(String mirror, String words) throws IOException {
    Path settings =
        Files.writeString(
            home.resolve("settings.xml"),
            """
            <settings><mirrors>
              <mirror><id>test</id><mirrorOf>*</mirrorOf><url>%s</url></mirror>
            </mirrors></settings>
            """
                .formatted(mirror));
    List<String> properties =
        List.of("-Dmaven.user.settings=" + settings, "-Dmaven.repo.local=" + home.resolve("empty"));
    return HarnessProcess.run(home, properties, words);
  }
}
