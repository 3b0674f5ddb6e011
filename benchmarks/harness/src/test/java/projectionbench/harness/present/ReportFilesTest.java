package projectionbench.harness.present;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Gate;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.store.Profiles;

class ReportFilesTest {
  private final Synthetic run = new Synthetic().workload("pipeline", "select", "steps=1 rows=10");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"index.html", "summary.md", "comparison.csv", "groups.csv"})
  void aComparisonReplacesAnEarlierOneButNoFileOfTheUsers(String name) throws IOException {
    List<Comparison> comparisons = run.on("3.5.10", "4.3.0").analysis().comparisons(0.05);
    Report.writeComparison(
        comparisons, Gate.TIME, new Profiles(folder), new Profiles(folder), folder);
    Report.writeComparison(
        comparisons, Gate.TIME, new Profiles(folder), new Profiles(folder), folder);
    Files.writeString(folder.resolve(name), "mine");

    assertRefusedUntouched(
        name,
        () ->
            Report.writeComparison(
                comparisons, Gate.TIME, new Profiles(folder), new Profiles(folder), folder));
  }

  @ParameterizedTest
  @ValueSource(strings = {"index.html", "summary.md", "summary.csv", "scaling.csv", "jmh.json"})
  void aReportReplacesNoFileOfTheUsersBesideARun(String name) throws IOException {
    Files.writeString(run.save(folder).resolve(name), "mine");

    assertRefusedUntouched(name, () -> Outputs.report(run, folder));
  }

  @Test
  void anEditedRewriteIsKept() throws IOException {
    Outputs.report(run, folder);
    Outputs.report(run, folder);
    Files.writeString(folder.resolve("rewrite.py"), "# mine", APPEND);

    assertRefusedUntouched("rewrite.py", () -> Outputs.report(run, folder));
  }

  private void assertRefusedUntouched(String name, Runnable write) throws IOException {
    Map<String, String> before = Outputs.checksums(folder);
    assertThatThrownBy(write::run).isInstanceOf(BadInput.class).hasMessageContaining(name);
    assertThat(Outputs.checksums(folder)).isEqualTo(before);
  }
}
