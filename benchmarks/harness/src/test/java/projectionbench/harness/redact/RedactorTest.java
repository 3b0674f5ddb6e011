package projectionbench.harness.redact;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.RuntimeId;

class RedactorTest {
  private final Redactor redactor =
      new Redactor(
          List.of(
              new Plan.Setup(
                  new RuntimeId("4.0.0", ""),
                  Map.of("spark.acme.login", "hunter2", "spark.driver.host", "node7"),
                  List.of())),
          List.of());

  @Test
  void aMessageLosesSecretsPathsAndNames() {
    String user = System.getProperty("user.name");
    assertThat(
            redactor.message(
                "bad hunter2 in /srv/team/a.csv at s3a://k:s@b/x as " + user + " on db.corp:5432"))
        .isEqualTo("bad [hidden] in [hidden] at [hidden] as [hidden] on [hidden]");
  }

  @Test
  void aMessageLosesAddressesAndTheKeysThatAreNotSparks() {
    assertThat(redactor.message("1.2.3.4, fd00:1::7:2, spark.acme.login, spark.driver.host=node7"))
        .isEqualTo("[hidden], [hidden], [hidden], spark.driver.host=[hidden]");
  }

  @Test
  void codeQuotesASecretOnlyIfItHoldsTheValueOfASecretSetting() {
    Map<String, String> settings =
        Map.of("spark.acme.token", "t0ps3cret", "spark.acme.team", "accounts");
    Redactor own =
        new Redactor(
            List.of(new Plan.Setup(new RuntimeId("4.0.0", ""), settings, List.of())), List.of());

    assertThat(own.quotesSecret("sha2(concat(id, 't0ps3cret'), 256)")).isTrue();
    assertThat(own.quotesSecret("accounts + 1")).isFalse();
  }

  @Test
  void aPlanLosesTheWholeOfALocationThatSparkCutShort() {
    String home = System.getProperty("user.home");
    assertThat(redactor.plan("[file:/srv/acme/sal...] [file:" + home + "/acme] [s3://node7/acme]"))
        .isEqualTo("[[hidden]] [[hidden]] [[hidden]]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "PWD",
        "OLDPWD",
        "GIT_AUTHOR_NAME",
        "GIT_AUTHOR_EMAIL",
        "XAUTHORITY",
        "SSH_AUTH_SOCK",
        "TOKENIZERS_CACHE",
        "PARTITION_KEY",
        "KEYBOARD",
        "DB_PASSWORD_FILE",
        "AUTH_METHOD"
      })
  void keepsValueOfNonSecretVariable(String name) {
    Redactor withVariable = createRedactor("alice", Map.of(name, "/srv/project"));
    String code = "concat('/srv/project/images/', id)";

    assertThat(withVariable.quotesSecret(code)).isFalse();
    assertThat(withVariable.plan(code)).isEqualTo(code);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MYSQL_PWD",
        "PGPASSWORD",
        "DB_PASS",
        "GITHUB_TOKEN",
        "AWS_SECRET_ACCESS_KEY",
        "AWS_ACCESS_KEY_ID",
        "APIKEY",
        "HTTP_AUTHORIZATION",
        "NPM_CONFIG__AUTH",
        "AZURE_SAS",
        "PARTITION_KEY_SECRET",
        "clientSecret"
      })
  void hidesValueOfSecretVariable(String name) {
    Redactor withVariable = createRedactor("alice", Map.of(name, "t0ps3cret"));

    assertThat(withVariable.quotesSecret("concat('t0ps3cret', id)")).isTrue();
    assertThat(withVariable.plan("concat(xt0ps3cret1, id)")).isEqualTo("concat(x[hidden]1, id)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"spark", "sql", "apache", "java", "ansi", "scala", "hidden", "?"})
  void keepsPublicNamesThatContainUserNameOrShortSecret(String name) {
    String message =
        "org.apache.spark.sql.AnalysisException: set \"spark.sql.ansi.enabled\" for spark_catalog"
            + " in spark-submit at [hidden]? java.lang.Error, scala.MatchError";

    assertThat(createRedactor(name, Map.of("DB_PASSWORD", name)).message(message))
        .isEqualTo(message);
  }

  @Test
  void hidesUserNameOutsidePublicNames() {
    assertThat(createRedactor("spark", Map.of()).message("Permission denied: user=spark."))
        .isEqualTo("Permission denied: user=[hidden].");
    assertThat(createRedactor("alice", Map.of()).message("alice.orders, spark.sql.catalog.alice"))
        .isEqualTo("[hidden].orders, spark.sql.catalog.[hidden]");
  }

  @Test
  void keepsLongerWordsAndSourceLocations() {
    String message = "node77 and anode7 failed at Analyzer.scala:1234";

    assertThat(redactor.message(message)).isEqualTo(message);
  }

  private static Redactor createRedactor(String userName, Map<String, String> variables) {
    return new Redactor(
        List.of(), List.of(), new Redactor.Account(userName, "/home/" + userName, variables));
  }
}
