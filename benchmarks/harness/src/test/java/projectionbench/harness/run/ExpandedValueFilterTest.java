package projectionbench.harness.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import projectionbench.harness.redact.Redactor;
import projectionbench.harness.store.Status;
import projectionbench.workloads.protocol.PipelineSpec;

class ExpandedValueFilterTest {
  private static ExpandedValueFilter createFilter() {
    PipelineSpec.Step column = new PipelineSpec.Step();
    column.column = "draw";
    column.expr = "rand()";
    PipelineSpec.Step select = new PipelineSpec.Step();
    select.select = List.of("concat('${env:TENANT}', uuid())", "now() AS acme_time");
    PipelineSpec pipeline = new PipelineSpec();
    pipeline.steps = List.of(column, select);
    return new ExpandedValueFilter(pipeline);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "draw | draw",
        "acme_time | acme_time",
        "concat(acme, uuid()) | [hidden]",
        "acme | [hidden]"
      })
  void keepsOnlyTheColumnNamesOfTheFile(String name, String expected) {
    assertThat(createFilter().filterColumnName(name)).isEqualTo(expected);
  }

  @Test
  void removesTheNamesAndTypesOfAWrongResult() {
    String message = "column 2 is [s struct<acme:int>], expected [upper(acme) string]";
    assertThat(createFilter().filterMessage(Status.WRONG_RESULT, message)).doesNotContain("acme");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "step 1: RuntimeException: [ACME] | step 1: RuntimeException",
        "SparkArithmeticException: [DIVIDE_BY_ZERO] | SparkArithmeticException: [DIVIDE_BY_ZERO]",
        "ExtendedAnalysisException: [UNRESOLVED.X] | ExtendedAnalysisException: [UNRESOLVED.X]"
      })
  void keepsOnlySparksErrorClasses(String message, String expected) {
    assertThat(createFilter().filterMessage(Status.FAILED, message)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"reflect", "try_reflect", "JAVA_METHOD "})
  void aReflectiveCallCountsAsReadingTheEnvironment(String function) {
    assertThat(Redactor.readsEnvironment(function + "('java.lang.System', 'getenv', 'X')"))
        .isTrue();
  }
}
