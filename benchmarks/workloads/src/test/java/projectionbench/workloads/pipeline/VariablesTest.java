package projectionbench.workloads.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.protocol.PipelineSpec;
import projectionbench.workloads.steps.Names;
import projectionbench.workloads.steps.Step;

/** The value of a variable such as <code>${env:NAME}</code> never reaches a rewrite. */
class VariablesTest {
  private static final String VARIABLE = "${system:tenant}";

  @BeforeEach
  void setVariable() {
    System.setProperty("tenant", "zanzibar");
  }

  @AfterEach
  void clearVariable() {
    System.clearProperty("tenant");
  }

  @ParameterizedTest
  @ValueSource(strings = {"withColumn", "layered", "withColumns", "sql"})
  void aRewriteOmitsAColumnNameThatAVariableSupplies(String strategy) {
    Dataset<Row> input = Sessions.get().range(3).toDF();
    List<PipelineSpec.Step> written =
        Pipelines.steps(
            "{select: [id, 'id AS X_" + VARIABLE + "', \"upper('" + VARIABLE + "')\"]}",
            "a := id + 1",
            "b := a + x_" + VARIABLE,
            "c := b + 1");
    List<Step> steps = new ResolvedSteps(input, written).steps();
    Answer.of(Pipelines.chain(input, written))
        .require(Pipelines.STRATEGIES.get(strategy).apply(input, steps));
    assertThat(Pipelines.rewrites(strategy, input, steps).toString())
        .contains("{system:tenant}")
        .doesNotContain("zanzibar");
  }

  @Test
  void aVariableInAColumnNameIsNotExpanded() {
    Dataset<Row> input = Sessions.get().range(3).toDF();
    List<PipelineSpec.Step> written = Pipelines.steps(VARIABLE + " := id", "a := 1");
    List<Step> steps = new ResolvedSteps(input, written).steps();
    assertThat(Pipelines.chain(input, written).select(Names.column(VARIABLE)).columns())
        .containsExactly(VARIABLE);
    for (String strategy : List.of("select", "lateralAlias", "withColumns", "sql")) {
      assertThatThrownBy(() -> Pipelines.STRATEGIES.get(strategy).apply(input, steps))
          .hasMessage("SQL would expand a variable in a column's name");
    }
  }
}
