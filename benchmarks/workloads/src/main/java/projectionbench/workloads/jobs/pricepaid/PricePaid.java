package projectionbench.workloads.jobs.pricepaid;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.month;
import static org.apache.spark.sql.functions.regexp_extract;
import static org.apache.spark.sql.functions.substring_index;
import static org.apache.spark.sql.functions.year;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import projectionbench.workloads.data.Grid;
import projectionbench.workloads.jobs.StepWorkload;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Axis;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.measure.TakesInput;
import projectionbench.workloads.steps.Formula;
import projectionbench.workloads.steps.Step;

/**
 * Derives a year, a month and two parts of the postcode from Land Registry sales, then adds
 * constant columns. With 11 constants it is the classic comparison of a chain with one select.
 */
@TakesInput
public class PricePaid extends StepWorkload {
  private static final String DISTRICT = "\\w+\\d+";
  private static final Pattern DISTRICT_PATTERN = Pattern.compile(DISTRICT);

  /** Constant columns to add after the four derived ones. */
  @Param({"11", "50", "100"})
  @Axis(min = 0)
  public int columns;

  /** Rows to generate when no file is given. */
  @Param("1000")
  @Axis(max = 1_000_000_000)
  public int rows;

  @Override
  protected void validate() {
    Inputs.userFile().ifPresent(LandRegistry::validate);
  }

  @Override
  protected Dataset<Row> load() {
    return Inputs.userFile().map(LandRegistry::read).orElseGet(() -> LandRegistry.generate(rows));
  }

  @Override
  protected List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    steps.add(Step.set("year", Formula.of("year(?)", in -> year(in[0]), "date")));
    steps.add(Step.set("month", Formula.of("month(?)", in -> month(in[0]), "date")));
    steps.add(
        Step.set(
            "postcode_outward",
            Formula.of("substring_index(?, ' ', 1)", in -> outward(in[0]), "postcode")));
    steps.add(
        Step.set(
            "postcode_district",
            Formula.of(
                "regexp_extract(?, '" + DISTRICT.replace("\\", "\\\\") + "', 0)",
                in -> district(in[0]),
                "postcode_outward")));
    for (int i = 0; i < columns; i++) {
      double constant = i;
      steps.add(Step.set(constantName(i), Formula.of(i + ".0D", in -> lit(constant))));
    }
    return steps;
  }

  /** One {@code withColumn} for the outward code, then one {@code select}. */
  @Benchmark
  public Dataset<Row> hybrid() {
    return timed(() -> {
      List<Column> list = new ArrayList<>();
      for (String name : input.columns()) {
        list.add(col(name));
      }
      list.add(year(col("date")).as("year"));
      list.add(month(col("date")).as("month"));
      list.add(col("postcode_outward"));
      list.add(district(col("postcode_outward")).as("postcode_district"));
      for (int i = 0; i < columns; i++) {
        list.add(lit((double) i).as(constantName(i)));
      }
      return input
          .withColumn("postcode_outward", outward(col("postcode")))
          .select(list.toArray(new Column[0]));
    });
  }

  private static Column outward(Column postcode) {
    return substring_index(postcode, " ", 1);
  }

  private static Column district(Column outward) {
    return regexp_extract(outward, DISTRICT, 0);
  }

  private static String constantName(int index) {
    return "constant_" + index;
  }

  @Override
  protected Answer answer() {
    int constants = columns;
    StructType schema =
        LandRegistry.SCHEMA
            .add("year", "int")
            .add("month", "int")
            .add("postcode_outward", "string")
            .add("postcode_district", "string");
    for (int i = 0; i < constants; i++) {
      schema = schema.add(constantName(i), DataTypes.DoubleType);
    }
    return Answer.of(schema, input.javaRDD().map(sale -> enriched(sale, constants)));
  }

  private static Row enriched(Row sale, int constants) {
    List<@Nullable Object> values = new ArrayList<>(Grid.each(sale.length(), sale::get));
    LocalDate date = LandRegistry.day(sale.getString(LandRegistry.DATE));
    values.add(date.getYear());
    values.add(date.getMonthValue());
    if (sale.isNullAt(LandRegistry.POSTCODE)) {
      values.addAll(Collections.nCopies(2, null));
    } else {
      String outward = sale.getString(LandRegistry.POSTCODE).split(" ", -1)[0];
      Matcher district = DISTRICT_PATTERN.matcher(outward);
      values.add(outward);
      values.add(district.find() ? district.group() : "");
    }
    values.addAll(Grid.each(constants, i -> (double) i));
    return RowFactory.create(values.toArray());
  }
}
