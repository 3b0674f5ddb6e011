package projectionbench.recorder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** The one recorded session of the test JVM. */
final class TestSpark {
  static final String PADDING_COLUMN = "padding";
  static final Path RECORD_DIRECTORY = createDirectory();
  static final SparkSession SESSION =
      SparkSession.builder()
          .master("local[1]")
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.driver.bindAddress", "127.0.0.1")
          .config("spark.ui.enabled", "false")
          .config("spark.sql.shuffle.partitions", "1")
          .config("spark.sql.ansi.enabled", "true")
          .config("spark.sql.warehouse.dir", RECORD_DIRECTORY.resolve("warehouse").toString())
          .config("spark.sql.extensions", WatchExtension.class.getName())
          .config("spark.projectionbench.watch.dir", RECORD_DIRECTORY.toString())
          .getOrCreate();

  private static final Dataset<Row> SENTINEL_CHAIN = appendChain(SESSION.range(1).toDF());
  private static int sentinelCount;

  private TestSpark() {}

  /** Appends enough steps for the recorder to capture them and every step that follows. */
  static Dataset<Row> appendChain(Dataset<Row> input) {
    Dataset<Row> frame = input;
    for (int index = 0; index < 50; index++) {
      frame = frame.withColumn(PADDING_COLUMN, functions.lit(index % 10));
    }
    return frame;
  }

  /** Waits until the recorder has written every earlier step, and returns the record's text. */
  static String readRecord() {
    String sentinel = "sentinel" + sentinelCount++ + "x";
    SENTINEL_CHAIN.withColumn(sentinel, functions.lit(1));
    while (!Thread.interrupted()) {
      for (String text : readRecordFiles()) {
        if (text.contains(sentinel)) {
          return text;
        }
      }
      LockSupport.parkNanos(50_000_000);
    }
    throw new AssertionError("the record has no step for column " + sentinel);
  }

  static List<String> readRecordFiles() {
    List<String> texts = new ArrayList<>();
    try {
      for (File file : RECORD_DIRECTORY.toFile().listFiles(File::isFile)) {
        texts.add(new String(Files.readAllBytes(file.toPath()), UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return texts;
  }

  private static Path createDirectory() {
    try {
      return Files.createTempDirectory(Files.createDirectories(Path.of("target")), "record")
          .toAbsolutePath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
