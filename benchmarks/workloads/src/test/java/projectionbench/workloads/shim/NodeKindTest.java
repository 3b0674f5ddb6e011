package projectionbench.workloads.shim;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NodeKindTest {
  private static final List<String> PACKAGES =
      List.of(
          "catalyst/analysis",
          "catalyst/expressions",
          "catalyst/plans/logical",
          "execution",
          "execution/adaptive");

  private static final Pattern INTERNAL_API =
      Pattern.compile("spark\\.sql\\.(catalyst|execution)\\.\\w+|queryExecution\\(\\)");

  /** A text with no space, which may be a name or a regular expression but not a message. */
  private static final Pattern LITERAL = Pattern.compile("\"[^\"\\s]+\"");

  private static final Pattern CLASS_NAME = Pattern.compile("\\b[A-Z]+[a-z]\\w+");

  private static boolean isInternalClass(String name) {
    return PACKAGES.stream()
        .map(folder -> "/org/apache/spark/sql/" + folder + "/" + name + ".class")
        .anyMatch(path -> NodeKindTest.class.getResource(path) != null);
  }

  private static List<String> internalsIn(String source) {
    Stream<String> names =
        LITERAL
            .matcher(source)
            .results()
            .flatMap(literal -> CLASS_NAME.matcher(literal.group()).results())
            .map(MatchResult::group)
            .filter(NodeKindTest::isInternalClass);
    return Stream.concat(names, INTERNAL_API.matcher(source).results().map(MatchResult::group))
        .toList();
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"RANDOM", "OTHER"})
  void sparkStillHasEveryClassThatIsMatchedByName(NodeKind kind) {
    assertThat(kind.classes).isNotEmpty().allMatch(NodeKindTest::isInternalClass);
  }

  @Test
  void onlyTheShimNamesSparksInternals() throws IOException {
    assertThat(internalsIn("kind.matches(\"(Multi)?Alias|Banana\")")).containsExactly("Alias");
    Path root = Path.of(System.getProperty("project.root"), "benchmarks/workloads/src/main/java");
    try (Stream<Path> files = Files.walk(root)) {
      List<Path> outside =
          files
              .filter(file -> Files.isRegularFile(file) && !file.getParent().endsWith("shim"))
              .toList();
      assertThat(outside)
          .isNotEmpty()
          .allSatisfy(file -> assertThat(internalsIn(Files.readString(file))).isEmpty());
    }
  }
}
