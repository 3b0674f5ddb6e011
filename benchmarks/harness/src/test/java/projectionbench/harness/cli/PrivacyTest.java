package projectionbench.harness.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class PrivacyTest {
  @TempDir Path home;

  @Test
  void noFileOfARunHoldsAPrivateSettingOrAValueThatSparkWorkedOutFromOne() throws IOException {
    Path pipeline =
        Files.writeString(
            home.resolve("salted.yaml"),
            """
            input: {schema: "id bigint, s string", rows: 20}
            steps:
              - {column: k, expr: "concat(s, upper('${system:salt}'))"}
            """);
    Path folder = home.resolve("run");
    String run =
        "run --strategy select --forks 1 --cold --jvm-option=-Dsalt=zanzibar "
            + HarnessProcess.QUICK_JVM
            + " --conf spark.sql.quagga.mode=";

    Cli first = Cli.run(run + "1", "--pipeline", pipeline, "--out", folder);
    assertThat(first.status()).as(first.output()).isZero();
    assertThat(folder.resolve("rewrite.py")).content().contains("${system:salt}");
    for (File file : FileUtils.listFiles(folder.toFile(), null, true)) {
      assertThat(file).content(ISO_8859_1).doesNotContainIgnoringCase("zanzibar", "quagga");
    }
    assertThat(Cli.run(run + "2", "--pipeline", pipeline, "--out", folder).output())
        .contains("hidden settings");
  }

  @Test
  void redactsTheOutputOfJmhProfilers() throws IOException {
    Path runDirectory = home.resolve("run");
    Cli run =
        Cli.run(
            "run --workload add-columns --strategy select --param columns=2 --param depth=1"
                + " --forks 1 --isolate --prof jfr --jvm-option=-Dsalt=zanzibar "
                + HarnessProcess.QUICK_JVM,
            "--out",
            runDirectory);

    assertThat(run.status()).as(run.output()).isZero();
    Collection<File> files =
        FileUtils.listFiles(runDirectory.resolve("profiles").toFile(), null, true);
    assertThat(files).extracting(File::getName).contains("profile.jfr");
    for (File file : files) {
      assertThat(file)
          .content(ISO_8859_1)
          .doesNotContain("zanzibar", FileUtils.getTempDirectoryPath() + "/");
    }
  }
}
