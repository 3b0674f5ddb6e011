package projectionbench.workloads.pipeline;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.protocol.PipelineSpec;
import projectionbench.workloads.shim.Catalyst;
import projectionbench.workloads.steps.Names;

/**
 * Refuses dates as spreadsheets write them, where the pipeline gives no pattern. Spark would fail
 * without naming the option, make them null, or read the day number 45322 as a year.
 */
final class SpreadsheetDates {
  private static final String FORMS =
      "^\\s*(\\d{1,2}[-/. ]\\w+[-/. ]+\\d{2}|\\d{4}[/.]\\d|\\p{L}{3,} \\d|\\d{5}(\\.\\d+)?$)";

  private SpreadsheetDates() {}

  /** Checks the columns that the schema declares as dates or timestamps. */
  static void checkDeclared(InputFile file, StructType schema) {
    if (file.format.equals("parquet")) {
      return;
    }
    StructType texts = new StructType();
    for (StructField field : schema.fields()) {
      texts = formatOption(field).isEmpty() ? texts.add(field) : texts.add(field.name(), "string");
    }
    for (StructField field : schema.fields()) {
      String option = formatOption(field);
      if (!option.isEmpty() && !file.stated.find(option).isPresent()) {
        String time = option.equals("dateFormat") ? "" : " HH:mm";
        String advice =
            String.format(
                "State its pattern in input.options, such as {%s: dd/MM/yyyy%s} or"
                    + " {%s: MM/dd/yyyy%s}",
                option, time, option, time);
        check(file, file.read(texts), field.name(), advice);
      }
    }
  }

  /** Checks the columns that Spark took for text and that a step casts to a date or timestamp. */
  static void checkInferred(InputFile file, Dataset<Row> frame, List<PipelineSpec.Step> steps) {
    for (StructField field : frame.schema().fields()) {
      if (field.dataType().equals(DataTypes.StringType) && isCast(frame, field.name(), steps)) {
        check(
            file,
            frame,
            field.name(),
            "A step uses it as one, so state its pattern: declare the column as a date in"
                + " input.schema and set {dateFormat: dd/MM/yyyy} or the like in input.options,"
                + " or call to_date with the pattern");
      }
    }
  }

  private static String formatOption(StructField field) {
    switch (field.dataType().typeName()) {
      case "date":
        return "dateFormat";
      case "timestamp":
        return "timestampFormat";
      case "timestamp_ntz":
        return "timestampNTZFormat";
      default:
        return "";
    }
  }

  private static boolean isCast(Dataset<Row> frame, String name, List<PipelineSpec.Step> steps) {
    Pattern cast =
        Pattern.compile("(?i)cast\\(" + Pattern.quote(name) + "#\\d+ as (date|timestamp)");
    for (PipelineSpec.Step step : steps) {
      if (step.texts()
          .filter(text -> text.toLowerCase(Locale.ROOT).contains(name.toLowerCase(Locale.ROOT)))
          .anyMatch(text -> cast.matcher(plan(frame, text)).find())) {
        return true;
      }
      boolean mayReplaceAny = step.select != null || step.sql != null;
      if (mayReplaceAny
          || name.equalsIgnoreCase(step.column)
          || name.equalsIgnoreCase(step.rename)) {
        return false;
      }
    }
    return false;
  }

  /** Empty for a step that is wrong, or that also reads what an earlier step computed. */
  private static String plan(Dataset<Row> frame, String sql) {
    try {
      return Catalyst.optimized(frame.select(expr(sql))).toString();
    } catch (Exception e) {
      return "";
    }
  }

  private static void check(InputFile file, Dataset<Row> texts, String name, String advice) {
    Column text = col(Names.quoted(name));
    for (Row found : texts.select(text).where(text.rlike(FORMS)).takeAsList(1)) {
      String value = found.getString(0);
      throw Refusal.badInput(
          String.format(
              "%s: column %s holds '%s', which is a date as a spreadsheet writes it. %s",
              file.path,
              Names.quoted(name),
              value,
              value.matches("\\d{5}.*")
                  ? "No pattern reads a day number, so save the column as yyyy-MM-dd"
                  : advice));
    }
  }
}
