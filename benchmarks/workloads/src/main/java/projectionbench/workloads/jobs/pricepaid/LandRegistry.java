package projectionbench.workloads.jobs.pricepaid;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import projectionbench.workloads.data.CsvLineParser;
import projectionbench.workloads.data.Grid;
import projectionbench.workloads.data.SparkPaths;
import projectionbench.workloads.data.TextLines;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Sessions;

/** Sales in the form of the Land Registry's Price Paid file, or of its search tool's export. */
final class LandRegistry {
  static final int DATE = 2;
  static final int POSTCODE = 3;
  private static final int PRICE = 1;
  private static final int PAON = 7;
  private static final int SAON = 8;
  private static final int RECORD_STATUS = 15;
  private static final String[] FIELDS =
      ("id price date postcode property_type new_build tenure paon saon street locality town"
              + " district county category record_status")
          .split(" ", -1);

  static final StructType SCHEMA =
      DataTypes.createStructType(
          Grid.each(
              FIELDS.length,
              i ->
                  DataTypes.createStructField(
                      FIELDS[i], i == PRICE ? DataTypes.LongType : DataTypes.StringType, true)));

  private static final Pattern EXPORT_HEADER =
      Pattern.compile("\"?unique_id\"?,\"?price_paid\"?,\"?deed_date\\b");
  private static final String AS_DOWNLOADED =
      "Use the file as it was downloaded, because a spreadsheet changes it on saving";
  private static final ThreadLocal<CsvLineParser> CSV =
      ThreadLocal.withInitial(() -> new CsvLineParser(",", AS_DOWNLOADED, settings -> {}));
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd[ HH:mm]", Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private LandRegistry() {}

  /** Repeats the packaged examples, each with its own id, and a seeded price and date. */
  static Dataset<Row> generate(int rows) {
    List<Object[]> examples =
        TextLines.ofDataset("price-paid/sales.csv").stream()
            .map(LandRegistry::parse)
            .collect(Collectors.toList());
    return Inputs.generated(
        "price-paid",
        SCHEMA,
        rows,
        row -> {
          Object[] sale = examples.get(row % examples.size()).clone();
          SplittableRandom random = new SplittableRandom(row);
          sale[0] = String.format(Locale.ROOT, "{00000000-0000-4000-8000-%012d}", row);
          sale[PRICE] = random.nextLong(20_000, 2_000_000);
          sale[DATE] = LocalDate.of(1995, 1, 1).plusDays(random.nextInt(11_000)) + " 00:00";
          return RowFactory.create(sale);
        });
  }

  /**
   * Parses with the same code as {@link #validate}, because Spark's CSV rules differ between
   * versions.
   */
  static Dataset<Row> read(String file) {
    return Inputs.held(
        "price-paid " + file,
        () -> {
          JavaRDD<String> lines =
              Sessions.get().sparkContext().textFile(SparkPaths.literal(file), 2).toJavaRDD();
          JavaRDD<String> sales = lines.map(TextLines::record).filter(LandRegistry::isSale);
          return Sessions.get()
              .createDataFrame(sales.map(sale -> RowFactory.create(parse(sale))), SCHEMA);
        });
  }

  static void validate(String file) {
    AtomicLong sales = new AtomicLong();
    TextLines.forEachRecord(
        file,
        record -> {
          if (isSale(record)) {
            parse(record);
            sales.incrementAndGet();
          }
        });
    if (sales.get() == 0) {
      throw Refusal.badInput(file + " holds a header and no sales");
    }
  }

  static LocalDate day(String time) {
    return LocalDate.parse(time, TIME);
  }

  private static boolean isSale(String record) {
    return !record.isEmpty() && !EXPORT_HEADER.matcher(record).lookingAt();
  }

  private static Object[] parse(String line) {
    List<String> fields = fields(line);
    if (!fields.get(PRICE).matches("\\d{1,18}")) {
      throw new IllegalArgumentException(
          "the price (field 2) is '"
              + fields.get(PRICE)
              + "', not a whole number in plain digits. If this line is a title or a header,"
              + " delete it. "
              + AS_DOWNLOADED);
    }
    try {
      day(fields.get(DATE));
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "the date (field 3) is '"
              + fields.get(DATE)
              + "', not a valid yyyy-MM-dd or yyyy-MM-dd HH:mm. "
              + AS_DOWNLOADED,
          e);
    }
    // The search tool ends a line with a link in place of the status, and puts SAON before PAON.
    if (fields.get(RECORD_STATUS).startsWith("http")) {
      fields.set(RECORD_STATUS, "");
      Collections.swap(fields, PAON, SAON);
    }
    Object[] sale = fields.stream().map(field -> field.isEmpty() ? null : field).toArray();
    sale[PRICE] = Long.valueOf(fields.get(PRICE));
    return sale;
  }

  private static List<String> fields(String line) {
    CsvLineParser.otherSeparator(line)
        .ifPresent(other -> {
          throw new IllegalArgumentException(
              "the fields are separated by '" + other + "', not by commas. " + AS_DOWNLOADED);
        });
    CsvLineParser.Line parsed = CSV.get().parse(line);
    List<String> fields = parsed.fields;
    if (parsed.endsInQuotes) {
      throw new IllegalArgumentException(
          "field " + fields.size() + " has an unclosed quote. The file may be cut short");
    }
    while (fields.size() > FIELDS.length && fields.get(fields.size() - 1).isEmpty()) {
      fields.remove(fields.size() - 1);
    }
    if (fields.size() != FIELDS.length) {
      throw new IllegalArgumentException(
          "expected "
              + FIELDS.length
              + " comma-separated fields, found "
              + fields.size()
              + ". If this line is a title or a note, delete it");
    }
    return fields;
  }
}
