package projectionbench.harness.redact;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import projectionbench.harness.Runs;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.RuntimeId;

class StoredSettingsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "spark.hadoop.fs.s3a.secret.key=123456",
        "spark.hadoop.fs.s3a.bucket.acme.path.style.access=true",
        "spark.hadoop.fs.azure.account.key.acme.dfs.core.windows.net=x",
        "spark.executorEnv.X=42",
        "spark.myapp.server=10.1.2.3",
        "spark.sql.myapp.dbpass=word",
        "spark.sql.catalog.db.user=alice",
        "-Ddb=jdbc:x://u:p@h",
        "-Dacme.enabled=true",
        "-Dacme",
        "-XX:+AcmeOnly",
        "-XX:AcmePin=1234",
        "-javaagent:acme.jar",
        "-Xlog:gc:file=acme.log",
        "--add-opens=com.acme/com.acme.db=ALL-UNNAMED"
      })
  void hidesTheKeyAndValueOfWhatNeitherSparkNorTheJvmDefines(String setting) {
    assertThat(StoredSettings.shown(setting)).isEqualTo("[hidden]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spark.driver.host=10.1.2.3",
        "spark.sql.defaultCatalog=123456789012",
        "spark.sql.defaultCatalog=acme",
        "spark.sql.shuffle.partitions=10.1.2.3",
        "spark.sql.ansi.enabled=1234",
        "spark.sql.planChangeLog.level=acme",
        "spark.sql.session.timeZone=Acme/Office",
        "spark.sql.extensions=org.apache.spark.sql.acme.Rules",
        "spark.sql.warehouse.dir=/home/alice/w",
        "spark.master=spark://node7:7077",
        "-Duser.country=acme",
        "-XX:HeapDumpPath=1234"
      })
  void hidesAValueThatIsNotOfAHarmlessType(String setting) {
    assertThat(StoredSettings.shown(setting)).isEqualTo(setting.split("=", 2)[0] + "=[hidden]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spark.sql.ansi.enabled=false",
        "spark.sql.planChangeLog.level=WARN",
        "spark.sql.codegen.factoryMode=NO_CODEGEN",
        "spark.sql.autoBroadcastJoinThreshold=10MB",
        "spark.sql.autoBroadcastJoinThreshold=-1",
        "spark.sql.analyzer.maxIterations=1000",
        "spark.sql.session.timeZone=Europe/London",
        "spark.sql.optimizer.excludedRules=org.apache.spark.sql.catalyst.optimizer.CollapseProject",
        "spark.serializer=org.apache.spark.serializer.KryoSerializer",
        "spark.memory.fraction=0.8",
        "spark.executor.memory=4g",
        "spark.master=local[4]",
        "-Dspark.sql.ansi.enabled=true",
        "-Dfile.encoding=UTF-8",
        "-Xss8m",
        "-XX:+UseG1GC",
        "-XX:ReservedCodeCacheSize=512m"
      })
  void shows(String setting) {
    assertThat(StoredSettings.shown(setting)).isEqualTo(setting);
  }

  @Test
  void aCommandLineIsRedactedOnceAndForAll() {
    String stored =
        StoredCommand.redact(
            "projection-bench run 'it'\\''s.yaml' --conf spark.acme=1 --master 'local[4]' --input acme.csv"
                + " --variant a: --variant b:-Xss8m,spark.acme=2,spark.sql.ansi.enabled=true,-Dacme");

    assertThat(stored)
        .isEqualTo(
            "projection-bench run 'it'\\''s.yaml' --conf '[hidden]' --master 'local[4]' --input FILE"
                + " --variant a: --variant 'b:-Xss8m,[hidden],spark.sql.ansi.enabled=true,[hidden]'")
        .isEqualTo(StoredCommand.redact(stored));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          --jar x/a.jar,/y/b.jar,c.jar --jar z/d.jar | --jar a.jar,b.jar,c.jar --jar d.jar
          --pipeline x/a,b.yaml | --pipeline a,b.yaml
          --spark /x/spark,3.5.10,y/spark | --spark SPARK_HOME,3.5.10,SPARK_HOME_2
          --java 3.5=/x --java a=/y --java /x | --java 3.5=JAVA_HOME --java a=JAVA_HOME_2 --java JAVA_HOME
          --java /home/alice/version=17 | --java JAVA_HOME
          --prof async:libPath=/x/a.so;event=cpu | --prof 'async:libPath=PATH;event=cpu'
          """)
  void redactsEveryPathOfAnOption(String arguments, String expected) {
    assertThat(StoredCommand.of(List.of(arguments.split(" ")))).isEqualTo(expected);
    assertThat(StoredCommand.redact(expected)).isEqualTo(expected);
  }

  @Test
  void aChangeToWhatIsHiddenChangesThePlanUnlessItRenewsACredential() {
    assertThat(
            List.of(
                plan("spark.acme.mode", "a", "-Xss8m"),
                plan("spark.acme.mode", "b", "-Xss8m"),
                plan("spark.acme.kind", "a", "-Xss8m"),
                plan("spark.executorEnv.MODE", "a", "-Xss8m"),
                plan("spark.executorEnv.MODE", "b", "-Xss8m"),
                plan("spark.acme.mode", "a", "-javaagent:a.jar"),
                plan("spark.acme.mode", "a", "-javaagent:b.jar")))
        .doesNotHaveDuplicates()
        .allSatisfy(plan -> assertThat(plan.toString()).doesNotContain("acme", ".jar"))
        .allMatch(plan -> StoredSettings.hide(plan).equals(plan));
    assertThat(plan("spark.acme.token", "a", "-Xss8m"))
        .isEqualTo(plan("spark.acme.token", "b", "-Xss8m"));
  }

  private static Plan plan(String key, String value, String jvmOption) {
    var setup = new Plan.Setup(new RuntimeId("4.0.0", ""), Map.of(key, value), List.of(jvmOption));
    Plan model = new Runs().timed(Runs.cell("4.0.0", "usual", 1), 1).build().manifest().plan();
    return StoredSettings.hide(model.with(model.method(), List.of(setup), model.cases()));
  }
}
