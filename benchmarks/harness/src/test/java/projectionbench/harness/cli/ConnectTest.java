package projectionbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.store.StoredRun;
import projectionbench.workloads.protocol.Metric;

class ConnectTest {
  private static final String ON_CONNECT =
      " --spark 4.2.0 --api connect " + HarnessProcess.QUICK_JVM;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run --api classic,connect --spark 3.5.10           | needs Spark 4.0 or later
          run --api conect                                   | --api
          run --variant connect:                             | use --api
          run --api connect --conf spark.remote=sc://localhost | server of its own
          run --api connect --conf spark.connect.grpc.binding.port=1 | server of its own
          bisect --good 4.0.1 --bad 4.1.2 --workload pivot --api classic,connect | one API
          """)
  void aMistakeIsNamed(String command, String cause) {
    Cli refused = Cli.run(command);
    assertThat(refused.status()).isEqualTo(Main.BAD_INPUT);
    assertThat(refused.output()).contains(cause);
  }

  @Test
  void aSparkHomeWithoutConnectIsRefused() throws IOException {
    Files.createFile(
        Files.createDirectory(folder.resolve("jars")).resolve("spark-sql_2.13-4.1.2.jar"));
    Cli refused = Cli.run("run --api connect --spark", folder);
    assertThat(refused.status()).isEqualTo(Main.BAD_INPUT);
    assertThat(refused.output()).contains("needs spark-connect_2.13-4.1.2.jar");
  }

  @Test
  @Tag("slow")
  void aChainBeyondProtobufsLimitSaysSo() {
    Cli check =
        Cli.run(
            "check --workload overwrite-column --strategy with-column --param steps=600"
                + ON_CONNECT);
    assertThat(check.output()).contains("too-deep", "marshallerRecursionLimit");
  }

  @Test
  @Tag("slow")
  void theServersPhasesAndPlanAreStored() {
    Cli run =
        Cli.run(
            "run --cold --forks 1 --workload add-columns --strategy with-column --param columns=10 --param depth=1"
                + ON_CONNECT
                + " --out",
            folder);
    assertThat(run.status()).as(run.output()).isEqualTo(Main.DONE);
    Result result = Analysis.of(StoredRun.read(folder)).results().get(0);
    assertThat(result.cell().runtime()).hasToString("4.2.0 connect");
    for (Metric phase :
        new Metric[] {Metric.BUILD, Metric.OPTIMIZE, Metric.PLAN, Metric.COMPILE, Metric.EXECUTE}) {
      assertThat(result.measured().of(phase)).as(phase.label()).isPositive();
    }
    // A projection for each step, over the input.
    assertThat(result.facts().count(Metric.ANALYZED_DEPTH)).isEqualTo(11);
  }
}
