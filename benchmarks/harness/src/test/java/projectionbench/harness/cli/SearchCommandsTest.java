package projectionbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static projectionbench.harness.cli.HarnessProcess.QUICK_JVM;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import projectionbench.harness.input.SparkDistribution;
import projectionbench.harness.run.launch.Releases;
import projectionbench.harness.store.StoredRun;

/** Runs {@code limits} and {@code bisect} with real forks. */
class SearchCommandsTest {
  @TempDir Path home;

  @Test
  void limitsMeasuresNothingAboveMax() {
    Cli limits =
        Cli.run("limits --strategy select --max 5 --timeout 2m " + QUICK_JVM + " --out", home);

    assertThat(limits.status()).as(limits.output()).isZero();
    assertThat(limits.output()).containsPattern("5 columns .* no failure found");
    assertThat(readMeasuredSizes("columns")).containsExactly(5);
  }

  @Test
  void limitsRefusesAMaxBelowABoundedAxis() {
    Cli limits = Cli.run("limits --param depth=8 --max 5 --out", home);

    assertThat(limits.output()).contains("--max 5 is too small", "depth=8");
    assertThat(limits.status()).isEqualTo(2);
  }

  @Test
  @Tag("slow")
  void limitsBracketsTheFirstFailingSize() {
    // This strategy overflows the stack from 20 rows on.
    Cli limits =
        Cli.run(
            "limits --workload faults --strategy overflows --max 20 --timeout 2m "
                + QUICK_JVM
                + " --out",
            home);

    assertThat(limits.status()).as(limits.output()).isZero();
    assertThat(limits.output()).containsPattern("19 rows .* overflows the stack at 20 rows");
    assertThat(readMeasuredSizes("rows")).containsExactly(10, 20, 14, 17, 18, 19);
  }

  @Test
  @Tag("slow")
  void bisectNamesTheReleaseThatChangedTheAnswer() throws IOException {
    Path pipeline =
        Files.writeString(
            home.resolve("version.yaml"),
            """
            input: {schema: "id int", rows: 5}
            steps:
              - {column: modern, expr: "version() >= '4'"}
            """);
    Path repository = createRepository(List.of("3.5.10", "4.1.2", "4.3.0"));

    Cli bisect =
        HarnessProcess.run(
            home,
            List.of("-Dmaven.repo.local=" + repository),
            "bisect --good 3.5.10 --bad 4.3.0 --offline --strategy with-column --cold --forks 1 "
                + QUICK_JVM
                + " --pipeline",
            pipeline);

    assertThat(bisect.output())
        .contains("3.5.10 to 4.3.0: broke", "3.5.10 to 4.1.2: broke", "It changed in 4.1.2.");
    assertThat(bisect.status()).isZero();
  }

  /** Returns a view of the local Maven repository that lists only these Spark releases. */
  private Path createRepository(List<String> versions) throws IOException {
    Path sqlJar =
        versions.stream()
            .flatMap(version -> new Releases(false).jars(SparkDistribution.parse(version)).stream())
            .filter(jar -> jar.getFileName().toString().startsWith("spark-sql_"))
            .toList()
            .getFirst();
    Path group = Path.of("org", "apache", "spark");
    Path source = sqlJar.resolve("../../../../../..").normalize();
    Path repository = home.resolve("repository");
    for (String scala : List.of("2.11", "2.12", "2.13")) {
      Files.writeString(
          Files.createDirectories(repository.resolve(group).resolve("spark-sql_" + scala))
              .resolve("maven-metadata-local.xml"),
          "<metadata><versioning><versions><version>%s</version></versions></versioning></metadata>"
              .formatted(String.join("</version><version>", versions)));
    }
    linkDirectories(source, repository);
    return repository;
  }

  /** Links each subdirectory that {@code target} lacks, and recurses into the others. */
  private static void linkDirectories(Path source, Path target) throws IOException {
    try (var children = Files.newDirectoryStream(source, Files::isDirectory)) {
      for (Path child : children) {
        Path link = target.resolve(child.getFileName());
        if (Files.exists(link)) {
          linkDirectories(child, link);
        } else {
          Files.createSymbolicLink(link, child);
        }
      }
    }
  }

  private List<Integer> readMeasuredSizes(String axis) {
    return StoredRun.read(home).observations().stream()
        .map(observation -> observation.cell().benchCase().params().size(axis))
        .toList();
  }
}
