import static org.apache.spark.sql.functions.*;

import java.lang.ref.WeakReference;
import java.util.*;
import org.apache.spark.sql.*;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.types.DataTypes;
import scala.runtime.BoxedUnit;

/** Prints what Spark's own trackers say of each of its lines, as "line calls milliseconds". */
public class Loops {
  static final Map<Integer, long[]> LINES = new TreeMap<>();
  static volatile boolean ownExtensionRan;

  public static class OwnExtension implements SparkSessionExtensionsProvider {
    public BoxedUnit apply(SparkSessionExtensions extensions) {
      ownExtensionRan = true;
      return BoxedUnit.UNIT;
    }
  }

  static synchronized Dataset<Row> seen(Dataset<Row> frame) {
    long[] line = LINES.computeIfAbsent(new Throwable().getStackTrace()[1].getLineNumber(), n -> new long[2]);
    line[0]++;
    line[1] += frame.queryExecution().tracker().phases().get("analysis").get().durationMs();
    return frame;
  }

  static Dataset<Row> chain(Dataset<Row> input) {
    Dataset<Row> frame = input;
    frame = seen(frame.withColumn("flag", col("name").isin("secret-one", "it's secret").or(col("t.id").equalTo(424242))));
    frame = seen(frame.withColumn("padded", expr("nvl(lpad(name, 12, 'secret'), 'secret-two')")));
    frame = seen(frame.withColumn("month", date_format(col("day"), "yyyy-MM")));
    frame = seen(frame.withColumn("before", lag(col("id").plus(1), 1).over(Window.partitionBy(col("id").mod(3)).orderBy("id")).plus(1)));
    frame = seen(frame.withColumn("loud", udf((String text) -> text + "!", DataTypes.StringType).apply(col("name"))));
    frame = seen(frame.withColumn("place", col("place").withField("zip", lit("secret-zip"))));
    frame = seen(frame.withColumnRenamed("month", "the month"));
    frame = seen(frame.drop("day"));
    frame = seen(frame.select(col("*"), col("place.zip"), length(col("`the month`")).as("size")));
    for (int i = 0; i < 12; i++) {
      frame = seen(frame.withColumn("c" + i, col("id").multiply(i)));
    }
    return frame;
  }

  public static void main(String[] args) throws Exception {
    Thread.currentThread().setContextClassLoader(Loops.class.getClassLoader());
    SparkSession spark = SparkSession.builder().master("local[1]")
        .config("spark.ui.enabled", "false")
        .config("spark.sql.shuffle.partitions", "1")
        .config("spark.sql.extensions", OwnExtension.class.getName())
        .getOrCreate();
    Dataset<Row> input = spark.sql("SELECT id, 'secret-row' AS name, current_date() AS day,"
        + " named_struct('zip', 'secret') AS place FROM range(10)").as("t");
    Thread other = new Thread(() -> {
      for (int i = 0; i < 15; i++) {
        seen(input.filter(col("id").gt(i)));
      }
    });
    other.start();
    System.out.println("rows " + chain(input).count());
    other.join();

    WeakReference<Object> plan = new WeakReference<>(chainWithoutAction(input));
    System.gc();
    System.out.println("plan freed " + (plan.get() == null));
    System.out.println("own extension " + ownExtensionRan + " " + spark.conf().get("spark.sql.extensions"));
    System.out.println("input " + new Scanner(System.in).nextLine());
    LINES.forEach((line, sums) -> System.out.println("line " + line + " " + sums[0] + " " + sums[1]));
    System.exit(7);
  }

  static Object chainWithoutAction(Dataset<Row> input) {
    return input.withColumn("a", lit(1)).withColumn("b", lit(2)).withColumn("c", lit(3)).queryExecution().analyzed();
  }
}
