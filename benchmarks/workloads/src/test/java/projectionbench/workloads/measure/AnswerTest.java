package projectionbench.workloads.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnswerTest {
  private static final String RIGHT = "(1, 'x'), (1, 'x'), (2, null) t(a, b)";

  private static Dataset<Row> values(String rows) {
    return Sessions.get().sql("SELECT * FROM VALUES " + rows);
  }

  @Test
  void rowOrderDoesNotMatter() {
    assertThat(Answer.of(values("(2, null), (1, 'x'), (1, 'x') t(a, b)")).fingerprint())
        .isEqualTo(Answer.of(values(RIGHT)).fingerprint());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          (1, 'x'), (1, 'x'), (2, null) t(a, B)      | column 2 is [B string], expected [b string]
          (1L, 'x'), (1L, 'x'), (2L, null) t(a, b)   | column 1 is [a bigint], expected [a int]
          (1), (1), (2) t(a)                         | column 2 is absent
          (1, 'x'), (2, null) t(a, b)                | 2 rows, expected 3
          (1, 'x'), (2, null), (2, null) t(a, b)     | the values are not
          (1, 'x'), (1, 'x'), (2, 'null') t(a, b)    | the values are not
          (2, 'x'), (1, 'x'), (1, null) t(a, b)      | the values are not
          """)
  void everyKindOfDifferenceIsCaught(String rows, String message) {
    Answer right = Answer.of(values(RIGHT));
    assertThatThrownBy(() -> right.require(values(rows)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }

  @Test
  void javaCollectionsEqualSparksOwn() {
    Dataset<Row> frame = values("(array(1, 2), map('k', 1, 'j', 2), struct(1.5D)) t(a, m, s)");
    Answer plain =
        Answer.of(
            frame.schema(),
            Inputs.indices(1)
                .map(n ->
                    RowFactory.create(
                        List.of(1, 2), Map.of("j", 2, "k", 1), RowFactory.create(1.5))));
    assertThat(plain.fingerprint()).isEqualTo(Answer.of(frame).fingerprint());
  }
}
