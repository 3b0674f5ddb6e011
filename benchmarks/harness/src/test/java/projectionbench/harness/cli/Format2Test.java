package projectionbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import projectionbench.harness.store.StoredRun;

/**
 * The stored files of a site with one run, as commit 80e3ae1 published it, beside the run's
 * summary.csv and the site's addresses.
 */
class Format2Test {
  private static final Path FIXTURE =
      Path.of(System.getProperty("project.root"), "benchmarks/harness/src/test/resources/format-2");
  private static final String RUN_ADDRESS = "runs/2027-01-04-184628-0b3836de";
  private static final Path RUN = FIXTURE.resolve("site").resolve(RUN_ADDRESS);

  @TempDir Path directory;

  @Test
  void theRunOpensWithEveryFigure() throws IOException {
    PathUtils.copyDirectory(RUN, directory);

    assertThat(Cli.run("report", directory).status()).isZero();

    assertThat(Format1Test.readSummary(directory))
        .zipSatisfy(
            Format1Test.readSummary(FIXTURE),
            (actual, expected) -> assertThat(actual).containsAllEntriesOf(expected));
  }

  @Test
  void aCopyLosesNothing() {
    StoredRun.read(RUN).write(directory);

    assertThat(StoredRun.read(directory)).isEqualTo(StoredRun.read(RUN));
  }

  @Test
  void aNewSiteHasTheSameAddresses() throws IOException {
    assertPublishesEveryAddress();
  }

  @Test
  void anExistingSiteKeepsItsAddresses() throws IOException {
    PathUtils.copyDirectory(FIXTURE.resolve("site"), directory);

    assertPublishesEveryAddress();
  }

  private void assertPublishesEveryAddress() throws IOException {
    assertThat(Cli.run("publish", RUN, "--out", directory).status()).isZero();

    assertThat(Files.readAllLines(FIXTURE.resolve("addresses.txt")))
        .isNotEmpty()
        .allSatisfy(address -> assertThat(directory.resolve(address)).isRegularFile());
    assertThat(directory.resolve("runs").toFile().list()).hasSize(1);
  }
}
