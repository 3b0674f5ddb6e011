package projectionbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is typed or saved wrongly ends with status 2 and the cause, before any fork starts. */
class UsageTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          run quik                                    | Did you mean 'quick'
          run --workload pivto                        | Did you mean 'pivot'
          run --strategy layerd                       | Did you mean 'layered'
          run --param colums=10                       | Did you mean 'columns'
          run --param columns=1O                      | such as 10
          run --param columns=1,000                   | no separators
          run --workload pivot --param columns=0      | nearest valid size is 1
          run --param aggregate=sun                   | Did you mean 'sum'
          run --workload add-columns --param columns=2 --param depth=3 | depth may not exceed columns
          run --spark 1.6.3                           | oldest choice is 2.2.0
          run --spark /nowhere                        | not a Spark home
          run --spark 4.3.0,4.3.0                     | named twice
          run --java /nowhere                         | not a Java home
          run --java 3.5=/opt                         | runtime in --java
          run --timeout 60                            | a time such as 60s
          run --heap 4                                | a size such as 2g
          run --forks 0                               | whole number from 1
          run --conf sql.ansi=true                    | not a setting
          run --conf spark.driver.memory=8g           | Use --heap
          run --variant =cmd:                         | name:key=value
          run --isolate --cold                        | choose one
          run --shard 3/2                             | from 1 to 2
          run --workload pipeline                     | --pipeline FILE
          run --input nowhere.csv                     | does not exist
          run --frks 3                                | --forks
          report nowhere                              | not a run folder
          """)
  void aMistakeIsNamed(String command, String cause) {
    assertRefused(Cli.run(command), cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {column: a, exp: b}               | line 3: unknown key 'exp'. Did you mean 'expr'
          {where: a > 1}                    | line 3: unknown key 'where'. Choices: column,
          {fitler: a > 1}                   | Did you mean 'filter'
          {fillna: null}                    | fillna needs a number
          {fillna: {a: 0}, columns: [a]}    | remove 'columns'
          {column: a, expr: round(a, 2)}    | quote text that holds a comma
          {column: a, expr: ! b}            | leading !
          {column: a, column: b}            | given twice
          {column: a, drop: b}              | step 1 must be
          {drop: }                          | the value is empty
          {column: a                        | not valid YAML
          """)
  void aBadStepIsLocated(String step, String cause) throws IOException {
    assertRefused(Cli.run("run --pipeline", pipeline("  - " + step)), cause);
  }

  @Test
  void aPastedNoBreakSpaceIsLocated() throws IOException {
    assertRefused(
        Cli.run("run --pipeline", pipeline("  - column:\u00A0b\n    expr: a\n")),
        "Line 3 has a no-break space");
  }

  @Test
  void aPipelinePastTheLimitIsRefused() throws IOException {
    assertRefused(
        Cli.run("run --pipeline", pipeline("  - {drop: a}\n".repeat(20_001))), "limit is 20000");
  }

  @Test
  void aSuiteSavedOnWindowsListsItsCells() throws IOException {
    String suite =
        "forks: 5\r\nother-workloads: FALSE\r\nsweeps:\r\n- workload: wide-sum\r\n  strategies: balanced\r\n  params: {columns: [4, 1_000]}\r\n";
    Path file = Files.writeString(folder.resolve("my suite.yaml"), suite, StandardCharsets.UTF_16);
    Cli listed = Cli.run("run --dry-run --variant big:-Xmx4g", file);
    assertThat(listed.output())
        .contains("big wide-sum/balanced columns=1000 rows=1000", "4 cells, 5 forks");
  }

  @Test
  void listShowsEveryBuiltInSuite() {
    assertThat(Cli.run("list").output())
        .contains("add-columns", "two-phase", "quick", "standard", "full");
  }

  @Test
  void theCompletionScriptKnowsSuitesWorkloadsAndStrategies() {
    // picocli keeps each list under its option's label, so two options must not share one.
    assertThat(Cli.run("generate-completion").output())
        .contains("\"standard\"")
        .containsPattern("WORKLOAD_option_args=.*json-cleanse")
        .containsPattern("STRATEGY_option_args=.*two-phase");
  }

  @Test
  void aSparkThatCannotRunJobsOnThisJdkIsRefused() {
    assertRefused(
        Cli.run("run --spark 3.1.3 --java", System.getProperty("java.home")),
        "Spark 3.1.3 needs JDK 8 to 11");
  }

  private Path pipeline(String steps) throws IOException {
    return Files.writeString(folder.resolve("p.yaml"), "input: {schema: a int}\nsteps:\n" + steps);
  }

  private static void assertRefused(Cli outcome, String cause) {
    assertThat(outcome.output()).contains(cause).doesNotContain("\tat ");
    assertThat(outcome.status()).isEqualTo(2);
  }
}
