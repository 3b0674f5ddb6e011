package projectionbench.workloads.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Sessions;

class EnrichRowsTest {
  private static final String EXPECTED =
      """
      SELECT * FROM VALUES
        (0L, 'fetched', 10L, 'fetched', 20L, 'fetched'),
        (1L, 'fetched', 11L, 'fetched', 21L, 'fetched'),
        (2L, 'fetched', 12L, 'fetched', 22L, 'fetched')
        t(id, value1, value2, value3, value4, value5)
      """;

  @Test
  void answerAndEveryStrategyAttachTheTextAndTheSums() {
    EnrichRows job = new EnrichRows();
    job.rows = 3;
    job.columns = 5;
    job.prepare();
    String expected = Answer.of(Sessions.get().sql(EXPECTED)).fingerprint();
    assertThat(job.answer().fingerprint()).isEqualTo(expected);
    assertThat(
            List.of(
                job.unionChain(),
                job.unionBalanced(),
                job.createDataFrame(),
                job.map(),
                job.select()))
        .extracting(frame -> Answer.of(frame).fingerprint())
        .containsOnly(expected);
  }
}
