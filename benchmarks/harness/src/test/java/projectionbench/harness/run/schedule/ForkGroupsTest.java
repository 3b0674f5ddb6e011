package projectionbench.harness.run.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.input.SparkDistribution;
import projectionbench.harness.model.RuntimeId;

class ForkGroupsTest {
  @ParameterizedTest
  @CsvSource({
    "2, -Xss1m, local[2], 16, [2]",
    "8, -Xss1m, local[2], 24, '[4, 4]'",
    "2, -Xss1m, local[2], 2, '[1, 1]'",
    "2, -Xmx8G, local[2], 16, '[1, 1]'",
    "3, -Xmx536870912, local[2], 6, [3]",
    "2, -Xss1m, spark://127.0.0.1:7077, 64, '[1, 1]'"
  })
  void forksAreAliveTogetherOnlyWhereTheyFit(
      int runtimes, String option, String master, long memoryGb, String sizes) {
    List<RuntimeSpec> targets =
        IntStream.range(0, runtimes)
            .mapToObj(each ->
                new RuntimeSpec(
                    new RuntimeId("4.3.0", "v" + each),
                    SparkDistribution.parse("4.3.0"),
                    null,
                    Map.of("spark.master", master),
                    List.of(option)))
            .toList();
    List<List<RuntimeSpec>> groups = ForkGroups.of(targets, memoryGb << 30);
    assertThat(groups.stream().map(List::size).toList()).hasToString(sizes);
    assertThat(groups.stream().flatMap(List::stream)).containsExactlyElementsOf(targets);
  }
}
