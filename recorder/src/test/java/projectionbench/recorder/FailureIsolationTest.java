package projectionbench.recorder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a job with a copy of the recorder that refers to a method or class that Spark lacks. */
class FailureIsolationTest {
  /** Loads the recorder's classes with one symbol renamed. */
  private static final class RenamingClassLoader extends ClassLoader {
    private final String symbol;

    RenamingClassLoader(String symbol) {
      super(FailureIsolationTest.class.getClassLoader());
      this.symbol = symbol;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      if (!name.startsWith("projectionbench.recorder.")) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      try (InputStream stream = getResourceAsStream(name.replace('.', '/') + ".class")) {
        // An equal length keeps the constant pool valid.
        String missing = symbol.substring(0, symbol.length() - 1) + "_";
        String original = new String(stream.readAllBytes(), ISO_8859_1);
        byte[] bytes = original.replace(symbol, missing).getBytes(ISO_8859_1);
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "makeSQLString",
        "weakKeys",
        "catalyst/rules/Rule",
        "injectPreCBORule",
        "sparkContext",
        "addSparkListener",
        "catalyst/QueryPlanningTracker",
        "startTimeMs",
        "jobId",
        "executionId",
        "ruleNames",
        "parseExpression"
      })
  void jobSucceedsAndFailureIsReported(String missingSymbol) throws Exception {
    var sparkContext = TestSpark.SESSION.sparkContext();
    var extension =
        (SparkSessionExtensionsProvider)
            new RenamingClassLoader(missingSymbol)
                .loadClass(WatchExtension.class.getName())
                .getConstructor()
                .newInstance();
    long earlierFailureCount = countFailedRecords();
    PrintStream originalErr = System.err;
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    System.setErr(new PrintStream(err, true, UTF_8));
    try {
      SparkSession.clearActiveSession();
      SparkSession.clearDefaultSession();
      SparkSession session = SparkSession.builder().withExtensions(extension).getOrCreate();
      Dataset<Row> frame = TestSpark.appendChain(session.range(3).toDF());

      assertThat(frame.collectAsList()).hasSize(3);
      while (!err.toString(UTF_8).contains("projection-bench cannot watch this job")
          && countFailedRecords() == earlierFailureCount) {
        assertThat(Thread.interrupted()).as("timeout before a failure was reported").isFalse();
        LockSupport.parkNanos(50_000_000);
      }
      assertThat(sparkContext.isStopped()).isFalse();
    } finally {
      System.setErr(originalErr);
      SparkSession.setActiveSession(TestSpark.SESSION);
      SparkSession.setDefaultSession(TestSpark.SESSION);
    }
  }

  private static long countFailedRecords() {
    return TestSpark.readRecordFiles().stream()
        .filter(record -> record.contains("\"failure\":\"java.lang."))
        .count();
  }
}
