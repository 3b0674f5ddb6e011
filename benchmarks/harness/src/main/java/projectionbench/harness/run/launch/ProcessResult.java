package projectionbench.harness.run.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Whether a short command succeeded, and what it printed on either stream. */
record ProcessResult(boolean ok, String output) {
  static ProcessResult run(String program, List<String> arguments) throws IOException {
    List<String> command = Stream.concat(Stream.of(program), arguments.stream()).toList();
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new ProcessResult(process.onExit().join().exitValue() == 0, output);
  }
}
