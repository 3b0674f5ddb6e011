package projectionbench.harness.run.profile;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StacksTest {
  @Test
  void stacksLoseRecursionAndPlumbingButNoTimeOtherThanTheJits(@TempDir Path folder)
      throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("stacks"),
            """
            java.lang.Thread.run;a.b.Rule$.apply;scala.List.map;a.b.Rule$.$anonfun$apply$3;a.Sum.eval 4000
            java.lang.Thread.run;a.b.Rule$.apply;a.Sum.eval;a.Sum.eval;scala.List.map 2000
            java.lang.Thread.run 8000
            start_thread;CompileBroker::compiler_thread_loop 9000
            """);

    assertThat(Stacks.read(file, 2))
        .containsOnly(entry("Rule.apply;Sum.eval", 3L), entry("other", 4L));
  }
}
