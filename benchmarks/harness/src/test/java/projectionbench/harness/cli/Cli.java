package projectionbench.harness.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.stream.Stream;

/** The outcome of a command line that ran in this JVM. */
record Cli(int status, String output) {
  /** Takes words split by spaces, then words that may hold spaces. */
  static Cli run(String words, Object... more) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output, true);
    int status = Main.commandLine().setOut(writer).setErr(writer).execute(arguments(words, more));
    return new Cli(status, output.toString());
  }

  static String[] arguments(String words, Object... more) {
    return Stream.concat(Arrays.stream(words.split(" ")), Arrays.stream(more).map(Object::toString))
        .toArray(String[]::new);
  }
}
