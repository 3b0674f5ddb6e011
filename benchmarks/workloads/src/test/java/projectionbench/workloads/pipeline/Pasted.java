package projectionbench.workloads.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import projectionbench.Projections;

/** Compiles and runs rewrites as a user who pasted them would. Each map is by a class's name. */
public final class Pasted {
  private Pasted() {}

  public static Map<String, UnaryOperator<Dataset<Row>>> java(
      Map<String, String> sources, Path folder) throws Exception {
    List<String> arguments = new ArrayList<>(List.of("-proc:none"));
    for (var source : sources.entrySet()) {
      String inClass =
          source
              .getValue()
              .replaceFirst("(?m)^(?=static |/\\*\\*)", "class " + source.getKey() + " {\n");
      arguments.add(write(folder, source.getKey() + ".java", inClass + "}"));
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    return load(sources, folder);
  }

  /** Uses the Scala compiler that comes with PySpark. */
  public static Map<String, UnaryOperator<Dataset<Row>>> scala(
      Map<String, String> sources, Path folder) throws Exception {
    compileScala(sources, folder);
    return load(sources, folder);
  }

  /** Compiles each source as the body of an object. */
  static void compileScala(Map<String, String> sources, Path folder) throws Exception {
    String home = run(folder, List.of(python(), "-c", "import pyspark; print(*pyspark.__path__)"));
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                home.strip() + File.separator + "jars" + File.separator + "*",
                "scala.tools.nsc.Main",
                "-Werror",
                "-classpath",
                System.getProperty("java.class.path")));
    for (var source : sources.entrySet()) {
      String inObject = "object " + source.getKey() + " {\n" + source.getValue() + "}";
      command.add(write(folder, source.getKey() + ".scala", inObject));
    }
    run(folder, command);
  }

  /** The rows that each rewrite makes of the query's, as {@link #json} gives them. */
  public static Map<String, String> python(Map<String, String> sources, String query, Path folder)
      throws Exception {
    for (var source : sources.entrySet()) {
      write(folder, source.getKey() + ".py", source.getValue());
    }
    Path driver = Path.of(Pasted.class.getResource("/run_rewrites.py").toURI());
    Path module = Path.of(System.getProperty("project.root"), "library", "python");
    Path library =
        Path.of(Projections.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    run(
        folder,
        Stream.of(python(), driver, folder, query, module, library).map(Object::toString).toList());
    Map<String, String> results = new LinkedHashMap<>();
    for (String name : sources.keySet()) {
      results.put(name, Files.readString(folder.resolve(name + ".out")));
    }
    return results;
  }

  public static String json(Dataset<Row> frame) {
    return String.join(
        "\n",
        frame.selectExpr("to_json(struct(*))").collectAsList().stream()
            .map(row -> row.getString(0))
            .sorted()
            .toList());
  }

  private static String python() {
    String python = System.getenv("PYSPARK_PYTHON");
    if ("true".equals(System.getenv("CI"))) {
      assertThat(python).as("PYSPARK_PYTHON, a python that has PySpark").isNotNull();
    }
    assumeTrue(python != null, "PYSPARK_PYTHON does not name a python that has PySpark");
    return python;
  }

  private static String write(Path folder, String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private static String run(Path folder, List<String> command) throws Exception {
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  private static Map<String, UnaryOperator<Dataset<Row>>> load(
      Map<String, String> sources, Path folder) throws Exception {
    ClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
    Map<String, UnaryOperator<Dataset<Row>>> rewrites = new LinkedHashMap<>();
    for (String name : sources.keySet()) {
      Method rewrite = loader.loadClass(name).getDeclaredMethod("rewrite", Dataset.class);
      rewrite.setAccessible(true);
      rewrites.put(name, frame -> invoke(rewrite, frame));
    }
    return rewrites;
  }

  private static Dataset<Row> invoke(Method rewrite, Dataset<Row> frame) {
    try {
      return ((Dataset<?>) rewrite.invoke(null, frame)).toDF();
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
