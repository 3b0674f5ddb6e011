package projectionbench.harness.input;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.model.BadInput;

/**
 * A Spark to measure: a Maven version, or the jars of an installation.
 *
 * @param jars the {@code jars} folder of a Spark home or PySpark install
 * @param connect whether it includes Spark Connect, and is measured through it
 */
public record SparkDistribution(
    String version, String scala, @Nullable Path jars, boolean connect) {
  private static final Pattern TYPED = Pattern.compile("v?(.+?)(?:_(2\\.1\\d))?");
  private static final Pattern SQL_JAR = Pattern.compile("spark-sql_(2\\.1\\d)-(.+)\\.jar");
  private static final Pattern LINE = Pattern.compile("(\\d{1,2})\\.(\\d{1,2})\\b.*");

  public SparkDistribution(String version, String scala, @Nullable Path jars) {
    this(version, scala, jars, false);
  }

  /** Refuses a Spark that cannot have Connect. Whether Maven has its jar is found later. */
  public SparkDistribution withConnect() {
    if (line(version) < 400) {
      throw new BadInput(
          "--api connect needs Spark 4.0 or later, not %s. Older Sparks have no Connect client, or one with a DataFrame API of its own. Measure them in a run with --api classic, and compare the two runs"
              .formatted(version));
    }
    String jar = "spark-connect_%s-%s.jar".formatted(scala, version);
    if (jars != null && !Files.exists(jars.resolve(jar))) {
      throw new BadInput("--api connect needs " + jar + ", which is not in " + jars);
    }
    return new SparkDistribution(version, scala, jars, true);
  }

  /** Takes {@code 3.5.10}, {@code 3.5.10_2.13} or a folder. Whether it exists is found later. */
  public static SparkDistribution parse(String typed) {
    if (typed.contains(File.separator) || Files.isDirectory(Path.of(typed, "jars"))) {
      return installed(Path.of(typed));
    }
    Matcher parts = TYPED.matcher(typed.strip());
    if (!parts.matches() || !parts.group(1).matches("[\\w.,-]+")) {
      throw new BadInput("'" + typed + "' is not a Spark version such as 3.5.10, or a Spark home");
    }
    String version = parts.group(1);
    return new SparkDistribution(
        version, Objects.requireNonNullElse(parts.group(2), usualScala(version)), null);
  }

  private static SparkDistribution installed(Path home) {
    Path jars = home.resolve("jars").toAbsolutePath();
    return Arrays.stream(ArrayUtils.nullToEmpty(jars.toFile().list()))
        .map(SQL_JAR::matcher)
        .filter(Matcher::matches)
        .map(jar -> new SparkDistribution(jar.group(2), jar.group(1), jars))
        .findFirst()
        .orElseThrow(() ->
            new BadInput(
                home + " is not a Spark home or pyspark folder: it has no jars/spark-sql_*.jar"));
  }

  /** The Scala of the release's default download. */
  public static String usualScala(String version) {
    int line = line(version);
    return line < 300 ? "2.11" : line < 400 ? "2.12" : "2.13";
  }

  /** 305 for 3.5.10. Text that is no version counts as the newest. */
  public static int line(String version) {
    Matcher line = LINE.matcher(version);
    return line.matches()
        ? Integer.parseInt(line.group(1)) * 100 + Integer.parseInt(line.group(2))
        : Integer.MAX_VALUE;
  }

  /** The name in results. It never holds a path. */
  public String label() {
    String suffix = scala.equals(usualScala(version)) ? "" : "_" + scala;
    return version + suffix + (jars == null ? "" : "-installed");
  }
}
