package projectionbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The only repository is a folder that lists one invented release. */
class MavenSettingsTest {
  private static final String GLOBAL = "maven/conf/settings.xml";
  private static final String USER = "user.xml";

  @TempDir Path home;

  @BeforeEach
  void createMirror() throws IOException {
    Files.createDirectories(home.resolve("maven/conf"));
    for (String scala : List.of("2.11", "2.12", "2.13")) {
      Path artifact = home.resolve("mirror/org/apache/spark/spark-sql_" + scala);
      Files.writeString(
          Files.createDirectories(artifact).resolve("maven-metadata.xml"),
          "<metadata><versioning><versions><version>3.9.7</version></versions></versioning></metadata>");
    }
  }

  private void write(String file, String more) throws IOException {
    Files.writeString(
        home.resolve(file),
        """
        <settings>%s<mirrors>
          <mirror><id>test</id><mirrorOf>*</mirrorOf><url>%s</url></mirror>
        </mirrors></settings>
        """
            .formatted(more, home.resolve("mirror").toUri()));
  }

  private Cli run(String property, String path) throws IOException {
    return HarnessProcess.run(
        home,
        List.of(
            "-D" + property + "=" + home.resolve(path),
            "-Dmaven.user.settings=" + home.resolve(USER),
            "-Dmaven.repo.local=" + home.resolve("empty")),
        "run --spark 3.9.70");
  }

  @ParameterizedTest
  @CsvSource({"maven.home, maven", "maven.global.settings, " + GLOBAL})
  void theGlobalMirrorIsUsed(String property, String path) throws IOException {
    write(GLOBAL, "");
    assertThat(run(property, path).output()).contains("Did you mean '3.9.7'?");
  }

  @ParameterizedTest
  @ValueSource(strings = {GLOBAL, USER})
  void offlineInEitherFileForbidsDownloads(String file) throws IOException {
    write(file, "<offline>true</offline>");
    Cli refused = run("maven.home", "maven");
    assertThat(refused.output()).contains(home.resolve(file) + " sets <offline>");
    assertThat(refused.status()).isEqualTo(3);
  }

  @Test
  void offlineAcceptsAReleaseThatAnyMavenVersionDownloaded() throws IOException {
    Path release =
        Files.createDirectories(home.resolve("empty/org/apache/spark/spark-sql_2.13/4.9.7"));
    Files.writeString(release.resolve("spark-sql_2.13-4.9.7.pom"), "<project/>");
    Files.writeString(
        release.resolve("_remote.repositories"), "spark-sql_2.13-4.9.7.pom>central-0123abcd=\n");
    Cli listed =
        HarnessProcess.run(
            home,
            List.of("-Dmaven.repo.local=" + home.resolve("empty")),
            "run --spark 4.9.7 --offline --dry-run");
    assertThat(listed.output()).contains("for Spark 4.9.7", "4.9.7 add-columns");
    assertThat(listed.status()).isZero();
  }

  @Test
  void aBrokenFileIsNamed() throws IOException {
    write(GLOBAL, "<offline>");
    Cli refused = run("maven.home", "maven");
    assertThat(refused.output()).contains(GLOBAL).doesNotContain("\tat ");
    assertThat(refused.status()).isEqualTo(2);
  }
}
