package projectionbench.workloads.catalog;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.spi.ToolProvider;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.pipeline.Pasted;

/** Runs every example that a report can show. Each must give the rows of its usual Java code. */
class ExamplesTest {
  private static final String NUMBERS =
      "SELECT id % 2 AS shop, id + 90 AS stock, id AS jan, id * 2 AS feb, id + 3 AS mar,"
          + " nullif(id, 1) AS apr, 5L AS may, id + 7 AS price, 3L AS quantity FROM range(0, 4, 1, 1)";
  private static final Map<String, String> INPUTS =
      Map.of(
          "pivot",
          "SELECT * FROM VALUES (1, 'jan', 2), (1, 'jan', 3), (1, 'feb', 5), (2, 'mar', 7),"
              + " (2, 'dec', 11) AS sales(shop, month, amount)",
          "struct-fields",
          "SELECT if(id = 0, null, named_struct('name', 'a', 'address',"
              + " if(id = 1, null, named_struct('city', 'b', 'fax', id)))) AS customer FROM range(3)");

  private static final String JAVA =
      """
      import static org.apache.spark.sql.functions.*;
      import java.util.*;
      import java.util.stream.*;
      import org.apache.spark.sql.*;
      import org.apache.spark.sql.expressions.*;
      %s
      static Dataset<Row> rewrite(Dataset<Row> any) throws Exception {
        SparkSession spark = any.sparkSession();
        Dataset<Row> df = spark.sql("%s");
        String path = "%s", output = "%s";
        %s
        return result;
      }
      """;
  private static final String SCALA =
      """
      import org.apache.spark.sql._
      import org.apache.spark.sql.expressions._
      import org.apache.spark.sql.functions._
      %s
      def rewrite(any: DataFrame): DataFrame = {
        val spark = any.sparkSession
        val df = spark.sql("%s")
        val (path, output) = ("%s", "%s")
        %s
        result
      }
      """;
  private static final String PYTHON =
      """
      from pyspark.sql import Window, functions as F
      %s
      def rewrite(any):
          spark = any.sparkSession
          df = spark.sql("%s")
          path, output = "%s", "%s"
      %s
          return result
      """;

  /** The strategy is the usual one if it is the first of its workload. */
  private record Example(String workload, String strategy) {
    String className(String language) {
      return (language + "_" + workload + "_" + strategy).replace('-', '_');
    }
  }

  @TempDir static Path folder;

  private static final List<Example> EXAMPLES = new ArrayList<>();
  private static final Map<String, String> USUAL_ROWS = new HashMap<>();
  private static Map<String, String> javaRows = Map.of();

  @BeforeAll
  static void runTheJava() throws Exception {
    JsonNode catalog = new ObjectMapper().readTree(Examples.class.getResource("/catalog.json"));
    for (JsonNode workload : catalog.get("workloads")) {
      String name = workload.get("name").asText();
      workload.get("strategies").findValuesAsText("name").stream()
          .filter(new Examples(name)::has)
          .forEach(strategy -> EXAMPLES.add(new Example(name, strategy)));
    }
    Files.writeString(
        folder.resolve("visits.json"), "{\"city\":\"York\"}\n{\"site\":\"a\",\"city\":\"\"}\n{}\n");
    Path classes = Files.createDirectory(folder.resolve("java"));
    javaRows = rows(Pasted.java(sources("java", JAVA), classes), classes);
    EXAMPLES.forEach(it -> USUAL_ROWS.putIfAbsent(it.workload, javaRows.get(it.className("java"))));
  }

  @Test
  void theJavaGivesTheUsualRows() {
    // A new strategy needs no example, but none of those that have one may lose it.
    assertThat(EXAMPLES)
        .hasSizeGreaterThanOrEqualTo(83)
        .allSatisfy(
            it -> assertThat(new Examples(it.workload).description(it.strategy)).endsWith("."));
    assertUsualRows("java", javaRows);
  }

  @Test
  @Tag("slow")
  void theScalaGivesTheUsualRows() throws Exception {
    Path classes = Files.createDirectory(folder.resolve("scala"));
    assertUsualRows("scala", rows(Pasted.scala(sources("scala", SCALA), classes), classes));
  }

  @Test
  @Tag("slow")
  void thePythonGivesTheUsualRows() throws Exception {
    Path scripts = Files.createDirectory(folder.resolve("python"));
    assertUsualRows("python", Pasted.python(sources("python", PYTHON), "SELECT 1", scripts));
  }

  private static void assertUsualRows(String language, Map<String, String> rows) {
    assertThat(distinct(language))
        .allSatisfy(it ->
            assertThat(rows.get(it.className(language)))
                .isNotEmpty()
                .isEqualTo(USUAL_ROWS.get(it.workload)));
  }

  /** Leaves out code that an earlier example has too, apart from each workload's usual Java. */
  private static List<Example> distinct(String language) {
    Set<String> workloads = new HashSet<>();
    Set<String> code = new HashSet<>();
    List<Example> distinct = new ArrayList<>();
    for (Example it : EXAMPLES) {
      boolean usual = language.equals("java") && workloads.add(it.workload);
      if (code.add(new Examples(it.workload).code(it.strategy, language)) || usual) {
        distinct.add(it);
      }
    }
    return distinct;
  }

  private static Map<String, String> sources(String language, String function) {
    Map<String, String> sources = new LinkedHashMap<>();
    for (Example it : distinct(language)) {
      String code = new Examples(it.workload).code(it.strategy, language);
      // Only Java cannot import within a function.
      String imports =
          code.lines()
              .takeWhile(line -> language.equals("java") && line.startsWith("import "))
              .collect(joining("\n"));
      sources.put(
          it.className(language),
          function.formatted(
              imports,
              INPUTS.getOrDefault(it.workload, NUMBERS),
              folder.resolve("visits*.json").toString().replace('\\', '/'),
              folder.resolve(language + "-output").toString().replace('\\', '/'),
              code.substring(imports.length()).indent(4)));
    }
    return sources;
  }

  private static Map<String, String> rows(
      Map<String, UnaryOperator<Dataset<Row>>> compiled, Path classes) throws IOException {
    // Spark's tasks load the functions of the map examples from a jar.
    String jar = classes + "-examples.jar";
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar, "-C", classes.toString(), ".");
    Sessions.get().addArtifact(jar);
    Map<String, String> rows = new HashMap<>();
    compiled.forEach(
        (name, code) -> rows.put(name, Pasted.json(code.apply(Sessions.get().emptyDataFrame()))));
    return rows;
  }
}
