package projectionbench.harness.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static projectionbench.harness.Runs.cell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import projectionbench.harness.Runs;
import projectionbench.harness.io.Csv;
import projectionbench.harness.model.BadInput;

class RunFolderTest {
  private final StoredRun run =
      new Runs()
          .timed(cell("a", "usual", 1), 16, 32)
          .failed(cell("a", "usual", 2), Status.OUT_OF_MEMORY)
          .timed(cell("a", "quick", 1), 8, 8)
          .timed(cell("a", "quick", 2), 8, 8)
          .build();

  @TempDir Path folder;

  @BeforeEach
  void store() {
    run.write(folder);
  }

  @Test
  void whatIsWrittenIsReadBack() {
    assertThat(StoredRun.read(folder)).isEqualTo(run);
  }

  @Test
  void aKillAtAnyByteLosesOnlyTheObservationInFlight() throws IOException {
    Path samples = folder.resolve(StoredRun.SAMPLES);
    byte[] whole = Files.readAllBytes(samples);
    for (int cut = Csv.row(SampleRows.HEADER).length(); cut < whole.length; cut++) {
      Files.write(samples, Arrays.copyOf(whole, cut));
      List<Observation> kept = SamplesFile.read(samples, run.manifest().plan());
      assertThat(kept).isEqualTo(run.observations().subList(0, kept.size()));
      SamplesFile.write(samples, run.observations().subList(0, Math.min(kept.size() + 1, 7)));
      assertThat(Files.size(samples)).isGreaterThan(cut);
    }
  }

  @Test
  void resumingAfterATornLineRepeatsNothing() throws IOException {
    edit(StoredRun.SAMPLES, text -> text.substring(0, text.length() - 20));
    assertThat(StoredRun.read(folder).manifest().learned().finished()).isFalse();
    try (RunFolder resumed = RunFolder.open(folder, run.manifest())) {
      run.observations().stream()
          .filter(seen -> !resumed.isDone(seen.cell(), seen.round()))
          .forEach(resumed::add);
    }
    assertThat(StoredRun.read(folder).observations()).isEqualTo(run.observations());
  }

  @Test
  void aSpreadsheetsHabitsChangeNothing() throws IOException {
    edit(
        StoredRun.SAMPLES,
        text ->
            "\uFEFF" + text.replace("\n", "\r\n").replace(",1000000,", ",1.00E+06,") + ",,,\r\n");
    assertThat(StoredRun.read(folder)).isEqualTo(run);
  }

  @Test
  void damageIsNamed() throws IOException {
    assertRefused(
        StoredRun.SAMPLES, text -> text.replaceFirst(",16,", ",sixteen,"), "at line 2: time_ms");
    assertRefused(StoredRun.SAMPLES, text -> text.replace(',', ';'), "split by commas");
    assertRefused(
        StoredRun.SAMPLES, text -> text.replaceFirst("\na,", "\n1/4/2000,"), "not a cell");
    assertRefused(StoredRun.SAMPLES, text -> text.replaceFirst("\na,.*", ""), "rows are missing");
    assertRefused(StoredRun.MANIFEST, text -> text.substring(0, 99), "damaged");
    assertRefused(StoredRun.MANIFEST, text -> text.replace("\"seed\"", "\"sed\""), "damaged");
    assertRefused(
        StoredRun.MANIFEST, text -> text.replace("\"format\" : 2", "\"format\" : 99"), "newer");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          samples.csv | Resolve=16       | Resolve=x       | at line 4: rules_ms holds 'Resolve=x', not name=number
          samples.csv | columns=1,2,1,.* | columns=1,2     | at line 4: it has 6 of the header's
          samples.csv | columns=1,2,1    | columns=1,2.5,1 | at line 4: fork is '2.5', not an integer
          samples.csv | columns=1,2,1    | "columns=1,2,1  | at line 4: a quoted field is not followed by a comma
          samples.csv | quick            | "quick          | at line 7: a quote is not closed
          samples.csv | out-of-memory    | oom             | at line 6: status is 'oom', not one of [ok,
          samples.csv | build_ms         | time_ms         | at line 1: the header has the column time_ms 2 times
          run.json    | "seed" : 1,      | "seed" : 1      | at line 6, column 3: it is not valid JSON
          run.json    | "seed" : 1,      | ``              | at key seed: it is missing
          run.json    | "seed"           | "x" : 1, "seed" | at key x: a run has no such key
          run.json    | "forks" : 2      | "forks" : "two" | at key plan.method.forks: expected an integer, found "two"
          run.json    | "forks" : 2      | "forks" : 0     | at key plan.method.forks: expected at least 1
          run.json    | "SHARED"         | "WARM"          | at key plan.method.mode: expected one of [SHARED,
          run.json    | "spark" : "a"    | "spark" : null  | at key plan.runtimes[0].id.spark: it may not be null
          run.json    | "spark" : "a"    | "spark" : []    | at key plan.runtimes[0].id.spark: expected a string, found []
          run.json    | "name" : "job"   | "name" : "task" | at key plan.cases[0]: unknown workload 'job'
          run.json    | columns=2        | columns=two     | at key plan.cases[1]: columns is 'two', not an integer
          run.json    | "format" : 2     | "format" : {}   | at key format: expected 1 to 2
          """)
  void locatesDamageByLineOrKey(String file, String regex, String replacement, String expected)
      throws IOException {
    assertRefused(
        file, text -> text.replaceFirst(regex, replacement), file + " is damaged " + expected);
  }

  @Test
  void doesNotMistakeAnUnclosedQuoteForATornLastLine() throws IOException {
    assertRefused(
        StoredRun.SAMPLES, text -> text.replaceFirst("quick", "\"quick").strip(), "at line 7");
  }

  @Test
  void anotherRunOrAnotherFileIsNeverOverwritten(@TempDir Path notes) throws IOException {
    Manifest other = new Runs().timed(cell("a", "usual", 3), 1, 1).build().manifest();
    assertThatThrownBy(() -> RunFolder.open(folder, other))
        .hasMessageContaining("different workloads");
    assertThat(StoredRun.read(folder)).isEqualTo(run);

    Files.writeString(notes.resolve("index.html"), "mine");
    assertThatThrownBy(() -> RunFolder.open(notes, other)).hasMessageContaining("other files");
    assertThat(notes.toFile().list()).containsExactly("index.html");
  }

  @Test
  void textCannotBecomeAFormula() {
    assertThat(Csv.row(List.of("=1+1", "@x", -2.5, "a\nb"))).isEqualTo("'=1+1,'@x,-2.5,a b\n");
  }

  private void assertRefused(String file, UnaryOperator<String> damage, String why)
      throws IOException {
    store();
    edit(file, damage);
    assertThatThrownBy(() -> StoredRun.read(folder))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(why);
  }

  private void edit(String file, UnaryOperator<String> change) throws IOException {
    Files.writeString(folder.resolve(file), change.apply(Files.readString(folder.resolve(file))));
  }
}
