package projectionbench.recorder;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static projectionbench.recorder.TestSpark.SESSION;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Plants markers in a job's literals, and searches the record for them. No case's marker contains
 * that of another, which would mask it for the wrong reason.
 */
class LiteralPrivacyTest {
  /** The last alternative is the hexadecimal form of SECRET. */
  private static final Pattern MARKER = Pattern.compile("(?i)secret|31337|1984|07:37|534543524554");

  /** These hold the recorder's own times and counts, which may contain a numeric marker. */
  private static final Pattern NUMERIC_FIELD = Pattern.compile("\"\\w+\":(\\d+|\\[[\\d,]*])");

  private static final Dataset<Row> INPUT =
      SESSION.sql(
          "SELECT id, string(id) AS s, current_date() AS d,"
              + " map('SECRET04', 'v', 'SECRET09', '(v)') AS m FROM range(3)");
  private static final Dataset<Row> CHAIN = TestSpark.appendChain(INPUT);

  private final int recordStart = TestSpark.readRecord().lastIndexOf('\n') + 1;

  @Test
  void storesNoLiteralOfAnyRegisteredFunction() {
    Dataset<Row> input = TestSpark.appendChain(SESSION.sql(FunctionExample.INPUT_QUERY));
    Set<String> coveredFunctions = new HashSet<>();
    int callCount = 0;
    for (FunctionExample example : FunctionExample.listAll()) {
      List<String> literals = example.getLiterals();
      for (int index = 0; index < literals.size(); index++) {
        String marker = createMarker(literals.get(index));
        // A call of constants is replaced whole, so one other argument depends on a column.
        int otherIndex = index == 0 ? literals.size() - 1 : 0;
        String variable = "if(col > 0, " + literals.get(otherIndex) + ", NULL)";
        Optional<Dataset<Row>> frame =
            otherIndex == index
                ? Optional.empty()
                : FunctionExample.trySelect(
                    input, example.replaceLiterals(Map.of(index, marker, otherIndex, variable)));
        String constantCall = example.replaceLiterals(Map.of(index, marker));
        if (frame.or(() -> FunctionExample.trySelect(input, constantCall)).isPresent()) {
          coveredFunctions.add(example.function());
          callCount++;
        }
      }
    }

    List<String> lines = readNewLines();
    assertThat(lines.stream().filter(MARKER.asPredicate())).isEmpty();
    assertThat(coveredFunctions).hasSizeGreaterThan(250);
    assertThat(lines.stream().filter(line -> line.contains("\"column\":\"masked_")).count())
        .isGreaterThan(callCount * 9L / 10);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'SECRET01'",
        "31337",
        "313.37 + 31337",
        "s IN ('SECRET02', 'SECRET03')",
        "m['SECRET04']",
        "CASE WHEN true THEN 'SECRET05' END",
        "s LIKE 'SECRET06' ESCAPE '!'",
        "s NOT LIKE ALL ('SECRET07', 'SECRET08')",
        "extract(year FROM DATE '1984-03-02')",
        "regexp_extract(s, m['SECRET09'], 1)",
        "regexp_extract(s, '(SECRET10)', 1)",
        "date_format(d, \"yyyy 'SECRET11'\")",
        "get_json_object(s, '$.SECRET12')",
        "aes_encrypt(s, 'SECRET1234567890')",
        "named_struct('SECRET13', id)",
        "named_struct('SECRET14', id).SECRET14",
        "struct(concat(s, 'SECRET15'), 'SECRET16')",
        "from_json(s, 'SECRET17 struct<SECRET18: int>')",
        "transform(array(s), x -> concat(x, 'SECRET20'))",
        "(SELECT 'SECRET21')",
        "sum(id) OVER (ORDER BY id ROWS BETWEEN 31337 PRECEDING AND CURRENT ROW)",
        "sum(id) OVER (ORDER BY d RANGE BETWEEN INTERVAL '31337' YEAR PRECEDING AND CURRENT ROW)",
        "lag(s, 31337, 'SECRET22') OVER (ORDER BY id)",
        "d + INTERVAL '31337 07:37' DAY TO MINUTE",
        "CAST(id + 1 AS varchar(31337))",
        "CAST(struct(id) AS struct<a: bigint COMMENT 'SECRET23'>)",
        "if(id > 5, raise_error('SECRET24'), s)"
      })
  void storesNoGeneratedNameNorReferenceToOne(String expression) {
    referenceLastColumn(CHAIN.selectExpr("*", expression));

    assertNoMarkerIsStored();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM (SELECT id, s, 1 AS v FROM input) PIVOT (sum(v) FOR s IN ('SECRET30'))",
        "SELECT * FROM (SELECT id, s, 'a' AS v FROM input) PIVOT (max(v) FOR s IN ('SECRET31'))",
        "SELECT * FROM (SELECT s, id FROM input) PIVOT (sum(id) a, max(id) b FOR s IN ('SECRET32'))",
        "SELECT id, count(if(s = 'SECRET33', 1, NULL)) FROM input GROUP BY id",
        "WITH t AS (SELECT id, 'SECRET34' FROM input) SELECT * FROM t UNION ALL SELECT * FROM t",
        "SELECT inline(array(named_struct('SECRET19', id))) FROM input",
        "SELECT * FROM input, LATERAL (SELECT 'SECRET35')"
      })
  void storesNoGeneratedNameOfAQueryBelowTheChain(String query) {
    INPUT.createOrReplaceTempView("input");
    referenceLastColumn(SESSION.sql(query));

    assertNoMarkerIsStored();
  }

  @Test
  void storesNoGeneratedNameOfACheckpoint() {
    referenceLastColumn(INPUT.select(lit("SECRET36")).localCheckpoint(false));

    assertNoMarkerIsStored();
  }

  @Test
  void storesNoNameThatComesFromRows() {
    Dataset<Row> rows =
        SESSION.sql("SELECT 1 AS id, concat('SEC', 'RET 40') AS a, concat('SEC', 'RET41') AS b");
    referenceLastColumn(rows.groupBy("id").pivot("a").count());
    referenceLastColumn(rows.stat().crosstab("id", "b"));

    assertNoMarkerIsStored();
  }

  @Test
  void storesNoElementOfAnArrayLiteral() {
    Dataset<Row> frame = CHAIN.withColumn("words", lit(new String[] {"SECRET50", "SECRET51"}));
    referenceLastColumn(frame.select(col("*"), lit(new int[] {31337})));

    assertNoMarkerIsStored();
  }

  @Test
  void keepsNamesThatTheJobChose() {
    CHAIN
        .withColumn("2024_q1", expr("date_format(d, 'yyyy-MM')"))
        .withColumn("the month", struct(col("2024_q1").as("tâche")));

    assertThat(String.join("\n", readNewLines()))
        .contains("'yyyy-MM'", "\"column\":\"the month\"", "named_struct('tâche', `2024_q1`)");
  }

  /** Reads the column, nests it, derives another name from it, renames it and drops it. */
  private static void referenceLastColumn(Dataset<Row> input) {
    String name = input.columns()[input.columns().length - 1];
    Column column = col("`" + name.replace("`", "``") + "`");
    boolean isCaptured = List.of(input.columns()).contains(TestSpark.PADDING_COLUMN);
    Dataset<Row> frame =
        (isCaptured ? input : TestSpark.appendChain(input)).withColumn("nested", struct(column));
    frame.select("nested.*");
    frame.withColumn("share_" + name.replaceAll("\\W", "_").toLowerCase(Locale.ROOT), column);
    frame.withColumnRenamed(name, "renamed");
    frame.drop(name);
  }

  private void assertNoMarkerIsStored() {
    List<String> lines = readNewLines();
    assertThat(lines).anyMatch(line -> line.contains("\"to\":\"renamed\""));
    assertThat(lines.stream().filter(MARKER.asPredicate())).isEmpty();
  }

  private List<String> readNewLines() {
    String text = TestSpark.readRecord().substring(recordStart);
    return NUMERIC_FIELD.matcher(text).replaceAll("").lines().toList();
  }

  private static String createMarker(String literal) {
    String kind = FunctionExample.getKind(literal).toLowerCase(Locale.ROOT).replace(" ", "");
    return switch (kind) {
      case "'" -> literal.matches("'\\d{4}-\\d+-\\d+.*") ? "'1984-03-02'" : "'SECRET'";
      case "x'" -> "X'534543524554'";
      case "time'" -> "TIME '07:37:00'";
      case "interval'" -> literal.replaceFirst("\\d+", "31337");
      case "date'", "timestamp'", "timestamp_ntz'", "timestamp_ltz'" -> kind + "1984-03-02'";
      default -> literal.replaceFirst("[\\d.]+", literal.contains(".") ? "0.31337" : "31337");
    };
  }
}
