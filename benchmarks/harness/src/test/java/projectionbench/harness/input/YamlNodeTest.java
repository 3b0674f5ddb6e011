package projectionbench.harness.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import projectionbench.harness.model.BadInput;

class YamlNodeTest {
  private static YamlNode parse(String text) {
    return YamlNode.parse("my.yaml", text);
  }

  @Test
  void ownKeysWinOverMergedOnesAndEarlierMergesOverLater() {
    YamlNode merged =
        parse(
                """
                x-one: &one {a: 1, b: 1}
                x-two: &two {<<: *one, b: 2, c: 2}
                all:
                  a: 0
                  <<: [*two, {c: 3, d: 3}]
                """)
            .only("all")
            .get("all")
            .only("a", "b", "c", "d");
    assertThat(List.of("a", "b", "c", "d"))
        .map(key -> merged.get(key).text())
        .containsExactly("0", "2", "2", "3");
    assertThat(merged.line()).isEqualTo(4);
  }

  @Test
  void everyStepOfALongPipelineMayMerge() {
    String steps = "- &first {column: a, expr: '1'}\n" + "- {<<: *first, column: b}\n".repeat(500);
    assertThat(parse(steps).items())
        .hasSize(501)
        .allMatch(step -> step.get("expr").text().equals("1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {<<: {b: 1}, a: 1, a: 2} | 'a' is given twice
          {<<: {a: 1, a: 2}}       | 'a' is given twice
          {<<: 7}                  | line 1
          &self {<<: *self}        | merged into itself
          &self {a: {<<: [*self]}} | merged into itself
          {defaults: &d {a: 1}}    | name it 'x-defaults'
          """)
  void aWrongMergeIsRefused(String text, String message) {
    assertThatThrownBy(() -> parse(text).only("a", "b"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", "x + "})
  void aHugeValueIsRefusedWithItsLine(String piece) {
    String text = "a: 1\nb: \"" + piece.repeat(7_000_000 / piece.length()) + "\"\n";
    assertThatThrownBy(() -> parse(text).get("b").text())
        .hasMessage("my.yaml, line 2: a value is longer than the limit of 1,000,000 characters");
  }
}
