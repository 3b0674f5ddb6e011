package projectionbench.workloads.jobs.pivot;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.measure.Workloads;

class PivotTest {
  private static final List<Integer> TILLS = Arrays.asList(null, 1, 2);

  private static Dataset<Row> read(String name, StructType schema) {
    Path file = Path.of(System.getProperty("project.root"), "datasets", "pivot", name);
    return Sessions.get()
        .read()
        .option("header", true)
        .option("enforceSchema", false)
        .schema(schema)
        .csv(file.toString());
  }

  private static String expected(String aggregate, String type) {
    String columns =
        "shop int, m0_TNnull T?, m1_TNnull T?, m0_TN1 T?, m1_TN1 T?, m0_TN2 T?, m1_TN2 T?";
    StructType schema = StructType.fromDDL(columns.replace("T?", type));
    return Answer.of(read(aggregate + ".expected.csv", schema)).fingerprint();
  }

  @ParameterizedTest
  @CsvSource({"sum,long", "avg,double", "count,long", "min,long", "max,long", "max-string,string"})
  void answerAndEveryStrategyMatchTheDataset(String aggregate, String type) {
    String expected = expected(aggregate, type);
    StructType schema = new SalesRows(3, 3, 2, KeyType.INT, type.equals("string")).schema();
    Dataset<Row> sales = read("sales.csv", schema);
    assertThat(PivotAnswer.of(schema, sales.javaRDD(), TILLS, aggregate).fingerprint())
        .isEqualTo(expected);

    Pivot pivot = new Pivot();
    pivot.aggregate = aggregate;
    pivot.input = sales;
    pivot.givenValues = TILLS;
    Map.<String, Supplier<Dataset<Row>>>of(
            "with-column", pivot::withColumn,
            "select", pivot::select,
            "conditional-agg", pivot::conditionalAgg,
            "native", pivot::nativePivot,
            "two-phase", pivot::twoPhase)
        .forEach((name, strategy) ->
            assertThat(Answer.of(strategy.get()).fingerprint()).as(name).isEqualTo(expected));
  }

  @ParameterizedTest
  @CsvSource({
    "bigint,max-string,2",
    "decimal,max-string,1",
    "date,max-string,1",
    "string,max-string,2"
  })
  void theLibraryGivesTheAnswerWithItsOwnPlanForEachKeyType(
      String key, String aggregate, int measures) {
    Pivot pivot = generated(100 * measures, measures, 300, "discovered");
    pivot.keyType = key;
    pivot.aggregate = aggregate;
    pivot.prepare();
    assertThat(pivot.input.schema().apply("till").dataType().catalogString()).startsWith(key);
    assertThat(pivot.twoPhase().queryExecution().analyzed().toString()).contains("pivot_row");
    Workloads.requireRightAnswer(pivot);
    pivot.conditionalAgg();
    Workloads.requireRightAnswer(pivot);
  }

  @ParameterizedTest
  @CsvSource({"given,100,13", "discovered,100,13", "discovered,2,7"})
  void columnsRoundUpAndOnlyValuesThatOccurAreDiscovered(String values, int rows, int width) {
    Pivot pivot = generated(10, 3, rows, values);
    pivot.prepare();
    assertThat(pivot.twoPhase().columns()).hasSize(width);
    Workloads.requireRightAnswer(pivot);
  }

  private static Pivot generated(int columns, int measures, int rows, String values) {
    Pivot pivot = new Pivot();
    pivot.columns = columns;
    pivot.measures = measures;
    pivot.rows = rows;
    pivot.groups = 5;
    pivot.aggregate = "sum";
    pivot.values = values;
    pivot.keyType = "int";
    return pivot;
  }
}
