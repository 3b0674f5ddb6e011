package projectionbench.workloads.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import projectionbench.workloads.measure.Workload;
import projectionbench.workloads.measure.Workloads;
import projectionbench.workloads.pipeline.Pipelines;
import projectionbench.workloads.protocol.Switches;

/**
 * Runs whatever is in the catalogue, so a new workload or strategy is tested without being listed.
 */
class EveryStrategyTest {
  private static final int MOST_ROWS = 100;

  static Stream<Arguments> strategies() throws IOException {
    List<Arguments> cases = new ArrayList<>();
    try (InputStream catalog = EveryStrategyTest.class.getResourceAsStream("/catalog.json")) {
      for (JsonNode workload : new ObjectMapper().readTree(catalog).get("workloads")) {
        for (JsonNode strategy : workload.get("strategies")) {
          cases.add(
              Arguments.of(
                  workload.get("name").asText(), strategy.get("method").asText(), workload));
        }
      }
    }
    return cases.stream();
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("strategies")
  void givesTheRightAnswer(String name, String method, JsonNode entry, @TempDir Path folder)
      throws Exception {
    if (name.equals("pipeline")) {
      Pipelines.use(
          Pipelines.spec("a int, b string", "c := a * 2", "d := c + a", "b => e"), folder);
    }
    Workload workload =
        Class.forName(entry.get("className").asText())
            .asSubclass(Workload.class)
            .getConstructor()
            .newInstance();
    for (JsonNode axis : entry.get("axes")) {
      Field field = workload.getClass().getField(axis.get("name").asText());
      String value = axis.get("defaults").get(0).asText();
      field.set(
          workload,
          field.getType() == int.class
              ? (Object)
                  Math.min(
                      Integer.parseInt(value),
                      field.getName().equals("rows") ? MOST_ROWS : Integer.MAX_VALUE)
              : value);
    }
    workload.validateInput();
    Workloads.prepared(workload);
    workload.getClass().getMethod(method).invoke(workload);
    Workloads.requireRightAnswer(workload);
  }

  @AfterEach
  void forgetPipeline() {
    System.clearProperty(Switches.PIPELINE);
  }
}
