package projectionbench.harness.run.launch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import projectionbench.harness.input.JavaOption;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.input.RuntimeVariants;
import projectionbench.harness.input.SparkDistribution;
import projectionbench.harness.model.Plan;

/** The JDK in {@code /17} has the version {@code 17}. Lists are separated by spaces. */
class JdkSelectionTest {
  private final Map<String, String> storedVersions = new HashMap<>();
  private Plan.Purpose purpose = Plan.Purpose.RUN;
  private List<String> variants = List.of();
  private List<RuntimeSpec> targets;

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          4.3.0,              25 17 21,    '',             25
          4.3.0,              27 21,       '',             21
          4.3.0,              27,          '',             27
          4.1.2 4.3.0,        25 22 21 17, '',             21 21
          3.5.10 4.3.0,       25 21 17,    '',             17 17
          3.5.10 4.3.0,       25 21 11,    '',             21 21
          3.5.10 4.3.0,       25 11,       '',             11 25
          3.2.4 3.5.10,       25 17 11 8,  '',             11 11
          3.2.4 4.3.0,        25 17 11,    '',             17 17
          2.4.8 3.5.10 4.3.0, 25 17 8,     '',             8 17 25
          3.5.10 4.3.0,       25 17,       /21,            21 21
          3.5.10 4.3.0,       25 17,       3.5=/21,        21 21
          3.5.10 4.3.0,       25 17,       3.5=/11,        11 25
          3.5.10 4.3.0,       25 17,       4=/25,          17 25
          3.5.1 3.5.10,       25,          3.5.1=/8 3=/11, 8 11
          2.4.8 3.5.10 4.3.0, 25 17,       2=/8,           8 17 17
          """)
  void selectsTheNewestSharedJdk(
      String sparks, String installed, String javaOptions, String expected) {
    assertThat(selectVersions(sparks, installed, javaOptions)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"b=/17, 25 17", "4.3.0=/21 b=/17, 21 17", "a=/17 b=/21, 17 21"})
  void aVariantsJdkDoesNotSpreadToTheOtherVariants(String javaOptions, String expected) {
    variants = List.of("a:", "b:");
    assertThat(selectVersions("4.3.0", "25 17", javaOptions)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "3.3.4 3.5.10 4.0.1 4.3.0, 17 17 17 17",
    "3.0.3 3.1.3 3.2.4 3.5.10 4.3.0, 11 11 17 17 17",
    "2.4.8 3.1.3 3.5.10 4.3.0, 8 8 17 17"
  })
  void bisectionChangesTheJdkAsRarelyAsPossible(String sparks, String expected) {
    purpose = Plan.Purpose.BISECT;
    assertThat(selectVersions(sparks, "25 21 17 11 8", "")).isEqualTo(expected);
  }

  @Test
  void aResumedRunKeepsItsJdkEvenForARuntimeThatHadNotStarted() {
    storedVersions.put("4.2.1", "17.0.9");
    assertThat(selectVersions("4.2.1 4.3.0", "25 17.0.20 17.0.9", "")).isEqualTo("17.0.9 17.0.9");
  }

  @Test
  void aResumedRunRefusesAnotherJdk() {
    storedVersions.put("4.3.0", "17.0.9");
    assertThatThrownBy(() -> select("4.3.0", "25 17.0.20", ""))
        .hasMessageContaining("on JDK 17.0.9, which was not found");
    assertThatThrownBy(() -> select("4.3.0", "25 17.0.9", "/25"))
        .hasMessageContaining("on JDK 17.0.9, but --java gives it JDK 25");
  }

  @Test
  void aMissingJdkIsReportedWithItsRangeAndAnInstallCommand() {
    assertThatThrownBy(() -> select("3.2.4 4.3.0", "25 21", ""))
        .hasMessageContaining("Spark 3.2.4 needs JDK 8 to 17, and the installed JDKs are: 21, 25")
        .hasMessageEndingWith("--prefix ~/.jdks/jdk-11 --channel conda-forge openjdk=11");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "/25 | needs JDK 8 to 21, but --java gives it JDK 25",
        "/17 /21 | two JDKs to every runtime. To compare JDKs, use --variant",
        "3.5=/17 3.5=/21 | two JDKs to 3.5",
        "3.5= | has an empty Java home"
      })
  void refusesAnUnusableOption(String javaOptions, String message) {
    assertThatThrownBy(() -> select("3.5.10", "17", javaOptions)).hasMessageContaining(message);
  }

  @Test
  void describesEachJdkOnce() {
    assertThat(select("3.5.10 4.3.0", "25 21", "").describe())
        .containsExactly(
            "Using JDK 21 (/21) for Spark 3.5.10, 4.3.0; it is not a documented JDK of 3.5.10");
    assertThat(select("3.1.3 4.3.0", "25 8", "").describe())
        .containsExactly("Using JDK 8 (/8) for Spark 3.1.3", "Using JDK 25 (/25) for Spark 4.3.0");
  }

  private String selectVersions(String sparks, String installed, String javaOptions) {
    JdkSelection selection = select(sparks, installed, javaOptions);
    return targets.stream().map(it -> selection.getJdk(it.id()).version()).collect(joining(" "));
  }

  private JdkSelection select(String sparks, String installed, String javaOptions) {
    targets =
        new RuntimeVariants(List.of(), variants, JavaOption.parseAll(split(javaOptions)))
            .targets(split(sparks).stream().map(SparkDistribution::parse).toList());
    return new JdkSelection(
        targets,
        purpose,
        runtime -> Optional.ofNullable(storedVersions.get(runtime.toString())),
        split(installed).stream().map(version -> createJdk(Path.of("/", version))).toList(),
        JdkSelectionTest::createJdk);
  }

  private static Jdk createJdk(Path home) {
    return new Jdk(home, home.getFileName().toString());
  }

  private static List<String> split(String list) {
    return List.of(StringUtils.split(list));
  }
}
