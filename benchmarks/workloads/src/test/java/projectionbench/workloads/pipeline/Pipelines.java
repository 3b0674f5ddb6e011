package projectionbench.workloads.pipeline;

import static java.util.stream.Collectors.toMap;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import projectionbench.workloads.jobs.Pipeline;
import projectionbench.workloads.jobs.StepWorkload.Strategy;
import projectionbench.workloads.protocol.PipelineSpec;
import projectionbench.workloads.protocol.Switches;
import projectionbench.workloads.steps.Names;
import projectionbench.workloads.steps.Step;
import projectionbench.workloads.strategies.Strategies;

/** Builds pipelines for tests, and hands them to the workload as the harness does. */
public final class Pipelines {
  static final Map<String, Strategy> STRATEGIES =
      Map.of(
          "withColumn", Strategies::withColumn,
          "select", Strategies::select,
          "layered", Strategies::layered,
          "withColumns", Strategies::withColumns,
          "lateralAlias", Strategies::lateralAlias,
          "sql", Strategies::sql,
          "checkpoint", Strategies::checkpoint);

  private Pipelines() {}

  static Map<String, String> rewrites(String method, Dataset<Row> input, List<Step> steps) {
    return Rewrites.of(input, steps, STRATEGIES.get(method).calls(input, steps), List.of());
  }

  /** Steps written as {@code name := expr}, {@code old => new}, {@code -dropped} or YAML. */
  public static List<PipelineSpec.Step> steps(String... lines) {
    List<PipelineSpec.Step> steps = new ArrayList<>();
    for (String line : lines) {
      PipelineSpec.Step step = new PipelineSpec.Step();
      if (line.startsWith("{")) {
        step = parsed(line);
      } else if (line.contains(" := ")) {
        step.column = line.split(" := ", 2)[0];
        step.expr = line.split(" := ", 2)[1];
      } else if (line.contains(" => ")) {
        step.rename = line.split(" => ", 2)[0];
        step.to = line.split(" => ", 2)[1];
      } else {
        step.drop = line.substring(1);
      }
      step.line = steps.size() + 11;
      steps.add(step);
    }
    return steps;
  }

  private static PipelineSpec.Step parsed(String yaml) {
    try {
      return new YAMLMapper().readValue(yaml, PipelineSpec.Step.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static PipelineSpec spec(String schema, String... lines) {
    PipelineSpec spec = new PipelineSpec();
    spec.input.schema = schema;
    spec.steps = steps(lines);
    return spec;
  }

  public static PipelineSpec example(String name) throws IOException {
    return new YAMLMapper()
        .readValue(
            Pipelines.class
                .getResource("/datasets/pipelines/" + name + ".pipeline.yaml")
                .openStream(),
            PipelineSpec.class);
  }

  /** Makes this the pipeline of the JVM, and returns a workload that runs all of it. */
  public static Pipeline use(PipelineSpec spec, Path folder) throws IOException {
    Path file = Files.createTempFile(folder, "pipeline", ".json");
    new ObjectMapper().writeValue(file.toFile(), spec);
    System.setProperty(Switches.PIPELINE, file.toString());
    Pipeline workload = new Pipeline();
    workload.steps = spec.steps.size();
    workload.rows = 60;
    return workload;
  }

  /** The calls that the user wrote, with none of the project's code in between. */
  static Dataset<Row> chain(Dataset<Row> frame, List<PipelineSpec.Step> steps) {
    for (PipelineSpec.Step step : steps) {
      if (step.drop != null) {
        frame = frame.drop(step.drop);
      } else if (step.rename != null) {
        frame = frame.withColumnRenamed(step.rename, step.to);
      } else if (step.filter != null) {
        frame = frame.where(step.filter);
      } else if (step.select != null) {
        frame = frame.selectExpr(step.select.toArray(String[]::new));
      } else if (step.sort != null) {
        frame = query(frame, "SELECT * FROM frame ORDER BY " + String.join(", ", step.sort));
      } else if (step.sql != null) {
        frame = query(frame, step.sql);
      } else if (step.fillna != null) {
        frame = filled(frame, step.fillna, step.columns);
      } else if (step.field != null) {
        frame =
            frame.withColumn(step.column, col(step.column).withField(step.field, expr(step.expr)));
      } else {
        frame = frame.withColumn(step.column, expr(step.expr));
      }
    }
    return frame;
  }

  private static Dataset<Row> query(Dataset<Row> frame, String sql) {
    frame.createOrReplaceTempView("frame");
    return frame.sparkSession().sql(sql);
  }

  private static Dataset<Row> filled(Dataset<Row> frame, Object value, List<String> columns) {
    if (value instanceof Map<?, ?> values) {
      return frame
          .na()
          .fill(
              values.keySet().stream()
                  .collect(toMap(name -> "`" + name + "`", name -> (Object) values.get(name))));
    }
    String[] names =
        (columns == null ? List.of(frame.columns()) : columns)
            .stream().map(Names::quoted).toArray(String[]::new);
    return value instanceof Number number
        ? frame.na().fill(number.doubleValue(), names)
        : frame.na().fill((String) value, names);
  }
}
