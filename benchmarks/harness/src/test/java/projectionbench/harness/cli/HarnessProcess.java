package projectionbench.harness.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The harness in a JVM of its own, with its own working and temporary folders. */
final class HarnessProcess implements AutoCloseable {
  /** The tests time nothing, so their forks may skip the slow JIT. */
  static final String QUICK_JVM = "--jvm-option=-XX:TieredStopAtLevel=1";

  final Process process;
  private final Path log;

  HarnessProcess(Path home, List<String> properties, String words, Object... more)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-XX:TieredStopAtLevel=1");
    command.add("-Djava.io.tmpdir=" + Files.createDirectories(home.resolve("tmp")));
    if (System.getProperty("maven.repo.local") != null) {
      command.add("-Dmaven.repo.local=" + System.getProperty("maven.repo.local"));
    }
    command.addAll(properties);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(Cli.arguments(words, more)));
    log = Files.createTempFile(home, "output", ".log");
    process =
        new ProcessBuilder(command)
            .directory(Files.createDirectories(home.resolve("work")).toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
  }

  static Cli run(Path home, List<String> properties, String words, Object... more)
      throws IOException {
    try (HarnessProcess harness = new HarnessProcess(home, properties, words, more)) {
      return harness.outcome();
    }
  }

  Cli outcome() {
    return new Cli(process.onExit().join().exitValue(), output());
  }

  String output() {
    try {
      return Files.readString(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + 180_000_000_000L;
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() > deadline) {
        throw new AssertionError("the awaited state never came");
      }
      LockSupport.parkNanos(20_000_000);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
