package projectionbench.harness.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static projectionbench.harness.cli.HarnessProcess.QUICK_JVM;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import projectionbench.harness.input.Jars;
import projectionbench.harness.input.SparkDistribution;
import projectionbench.harness.model.Catalog;
import projectionbench.harness.run.launch.Releases;
import projectionbench.harness.store.Publication;
import projectionbench.harness.store.StoredRun;

/** Classes compiled apart from the project, and given with {@code --jar}. */
class OwnJarTest {
  private static final String TWO_WAYS =
      """
      public Dataset<Row> input(SparkSession spark) { return spark.range(10).toDF(); }
      public Dataset<Row> viaSum(Dataset<Row> in) { return in.selectExpr("id + id AS n"); }
      public static Dataset<Row> aProduct(Dataset<Row> in) { return in.selectExpr("id * %s AS n"); }
      """;

  @TempDir Path home;

  @Test
  void theFirstMethodGivesTheAnswerEvenIfItIsNotMeasured() throws IOException {
    Path jar = jar("Twice", TWO_WAYS.formatted(3));

    Cli check = Cli.run("check --strategy a-product " + QUICK_JVM + " --jar", jar);

    assertThat(check.output()).contains("twice/a-product", "wrong-result");
    assertThat(check.status()).isEqualTo(1);
  }

  @Test
  void aRunIsProfiledKeepsItsRecordingAndNoticesAChangedJar() throws IOException {
    Path out = home.resolve("run");
    String command =
        "run --cold --forks 1 --strategy a-product --profile "
            + QUICK_JVM
            + " --jvm-option=-XX:StartFlightRecording=dumponexit=true,filename=own.jfr --jar";

    Cli run = Cli.run(command, jar("Twice", TWO_WAYS.formatted(2)), "--out", out);

    assertThat(run.status()).as(run.output()).isZero();
    assertThat(out.resolve("run.json")).content().doesNotContain(home.toString());
    assertThat(Publication.hasOwnData(StoredRun.read(out).manifest().plan())).isTrue();
    assertThat(RecordingFile.readAllEvents(only(out, "own.jfr"))).isNotEmpty();
    assertThat(only(out, ".collapsed"))
        .content()
        .contains("Twice.aProduct")
        .doesNotContain("Twice.input", "Twice.viaSum");
    assertThat(out.resolve("index.html"))
        .content()
        .contains("profiles/" + only(out.resolve("profiles"), ".html").getFileName());
    assertThat(Cli.run(command, jar("Twice", TWO_WAYS.formatted("(1 + 1)")), "--out", out).output())
        .contains("holds a run with different input files, jars");
  }

  @Test
  @Tag("slow")
  void gatesTwoBuildsOnTheirInputRows() throws IOException {
    String source = TWO_WAYS.formatted(2);
    Path original = measureBuild("original", source);
    Path changedMethod = measureBuild("changed-method", source.replace("id + id", "id + id + 1"));
    Path changedInput = measureBuild("changed-input", source.replace("range(10)", "range(11)"));

    Cli methodGate = Cli.run("compare --fail-on-regression", original, changedMethod);
    Cli inputGate = Cli.run("compare --fail-on-regression", original, changedInput);

    assertThat(methodGate.output()).contains("Gate failed: a changed answer in 1 cell");
    assertThat(methodGate.status()).isEqualTo(1);
    assertThat(inputGate.output()).contains("Gate undecided: the input changed");
    assertThat(inputGate.status()).isEqualTo(4);
  }

  private Path measureBuild(String name, String source) throws IOException {
    String command = "run --cold --forks 1 --strategy via-sum " + QUICK_JVM + " --jar";
    Cli run = Cli.run(command, jar("Twice", source), "--out", home.resolve(name));
    assertThat(run.status()).as(run.output()).isZero();
    return home.resolve(name);
  }

  @Test
  void refusesAClassInTwoJars() throws IOException {
    Path older = Files.move(jar("Twice", TWO_WAYS.formatted(2)), home.resolve("older.jar"));
    Path newer = jar("Twice", TWO_WAYS.formatted(3));

    Cli run = Cli.run("run --dry-run --jar", older, "--jar", newer);

    assertThat(run.output()).contains(older + " and " + newer + " both hold the class own.Twice");
    assertThat(run.status()).isEqualTo(2);
  }

  @Test
  void refusesAMissingExtensionClass() {
    Cli check =
        Cli.run("check --workload wide-sum --conf spark.sql.extensions=own.Missing " + QUICK_JVM);

    assertThat(check.output())
        .contains("own.Missing, which is not on the class path. Add it with --jar");
    assertThat(check.status()).isEqualTo(2);
  }

  @Test
  void aFirstMethodThatIsRandomIsRefused() throws IOException {
    String random =
        """
        public Dataset<Row> one(Dataset<Row> in) { return in.selectExpr("rand()"); }
        public Dataset<Row> two(Dataset<Row> in) { return one(in); }
        """;

    Cli check = Cli.run("check " + QUICK_JVM + " --jar", jar("Noise", random));

    assertThat(check.output()).contains("own.Noise.one gives different rows on each call");
    assertThat(check.status()).isEqualTo(2);
  }

  @Test
  void mistakesAreRefusedBeforeSparkStarts() throws IOException {
    Path text = Files.writeString(home.resolve("text.jar"), "text");
    Path twice = jar("Twice", TWO_WAYS.formatted(2));
    Path pivot = jar("Pivot", TWO_WAYS.formatted(2));
    Path unprocessed =
        jar(
            "Bare extends projectionbench.workloads.jobs.StepWorkload",
            """
            protected Dataset<Row> load() { return null; }
            protected java.util.List<projectionbench.workloads.steps.Step> steps() { return null; }
            protected projectionbench.workloads.measure.Answer answer() { return null; }
            """);

    assertThat(Cli.run("run --jar", text).output()).contains("text.jar is not a jar");
    assertThat(Cli.run("run --jar", jar("Empty", "")).output()).contains("holds no workload");
    assertThat(Cli.run("run --jar", twice + "," + pivot).output())
        .contains("Choose with --workload: own.Pivot, twice");
    assertThat(Cli.run("run --jar", unprocessed).output()).contains("JMH's annotation processor");
    assertThat(Cli.run("run --prof gc").output()).contains("add --isolate");
    assertThat(Cli.run("run --isolate --prof none").output()).contains("cannot use --prof none");
  }

  private static Path only(Path folder, String ending) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      List<Path> found = files.filter(file -> file.toString().endsWith(ending)).toList();
      assertThat(found).hasSize(1);
      return found.get(0);
    }
  }

  private Path jar(String declaration, String body) throws IOException {
    String name = declaration.split(" ", -1)[0];
    Path classes = Files.createTempDirectory(home, "classes");
    Path source =
        Files.writeString(
            home.resolve(name + ".java"),
            "package own; import org.apache.spark.sql.*; public class %s {%n%s}"
                .formatted(declaration, body));
    String classPath =
        Stream.concat(
                Stream.of(Jars.holding("projectionbench.workloads.protocol.Request")),
                new Releases(false)
                    .jars(SparkDistribution.parse(Catalog.load().defaultSpark())).stream())
            .map(Path::toString)
            .collect(joining(File.pathSeparator));
    Path jar = home.resolve(name + ".jar");
    tool("javac", "-proc:none", "-nowarn", "-cp", classPath, "-d", classes, source);
    tool("jar", "--create", "--file", jar, "-C", classes, ".");
    return jar;
  }

  private static void tool(String name, Object... arguments) {
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }
}
