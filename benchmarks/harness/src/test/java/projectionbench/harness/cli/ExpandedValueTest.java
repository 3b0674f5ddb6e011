package projectionbench.harness.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ExpandedValueTest {
  @TempDir Path directory;

  @Test
  void noFileOfARunHoldsAColumnNameThatAVariableSupplied() throws IOException {
    Path pipeline =
        Files.writeString(
            directory.resolve("tenant.yaml"),
            """
            input: {schema: id bigint, rows: 20}
            steps:
              - select: [id, "concat('${system:tenant}', uuid())", "rand() AS ${system:tenant}"]
              - {column: draw, expr: "${system:tenant} + 1"}
              - {column: next, expr: "id + 1"}
            """);
    Path output = directory.resolve("run");
    String command =
        "run --strategy sql --forks 1 --cold --jvm-option=-Dtenant=zanzibar "
            + HarnessProcess.QUICK_JVM;

    Cli run = Cli.run(command, "--pipeline", pipeline, "--out", output);

    assertThat(run.status()).as(run.output()).isZero();
    assertThat(output.resolve("samples.csv")).content().contains("[hidden]", "draw");
    assertThat(output.resolve("rewrite.py")).content().contains("${system:tenant} + 1");
    for (File file : FileUtils.listFiles(output.toFile(), null, true)) {
      assertThat(file).content(ISO_8859_1).doesNotContainIgnoringCase("zanzibar");
    }
  }
}
