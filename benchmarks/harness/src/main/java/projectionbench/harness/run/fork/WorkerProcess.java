package projectionbench.harness.run.fork;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.io.AtomicFiles;
import projectionbench.harness.model.CannotRun;

/** A child JVM that reads and writes lines. It and its files go when it is closed or we exit. */
final class WorkerProcess implements AutoCloseable {
  /** Follows the last line of output. */
  static final String END = "\0";

  private static final long EXIT_SECONDS = 60;

  /** Spark's own files, and crash reports, which list the environment's variables. */
  private static final Pattern NOT_KEPT =
      Pattern.compile(
          "artifacts|spark-warehouse|metastore_db|(hs_err|replay)_pid.*|core(\\.\\d+)?");

  private final Process process;
  final Path scratch;
  private final Path workingDirectory;
  private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
  private final Thread onExit = new Thread(this::abandon);
  private volatile boolean abandoned;
  private volatile @Nullable Path kept;

  WorkerProcess(ProcessBuilder command, Path scratch) throws IOException {
    this.scratch = scratch;
    workingDirectory = Files.createDirectory(scratch.resolve("work"));
    process = command.directory(workingDirectory.toFile()).start();
    Runtime.getRuntime().addShutdownHook(onExit);
    Thread reader = new Thread(this::readAll, "worker output");
    reader.setDaemon(true);
    reader.start();
  }

  private void readAll() {
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        lines.add(line);
      }
    } catch (IOException e) {
      lines.add(e.toString());
    }
    // A worker that dies because the harness is exiting has not failed.
    if (!abandoned) {
      lines.add(END);
    }
  }

  void send(String line) {
    try {
      process.getOutputStream().write((line + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      lines.add(END);
    }
  }

  /** The next line, or null if none comes in time. */
  @Nullable String next(long nanos) {
    try {
      return nanos > 0 ? lines.poll(nanos, TimeUnit.NANOSECONDS) : null;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CannotRun("interrupted", e);
    }
  }

  boolean isAlive() {
    return process.isAlive();
  }

  int exitCode() {
    return process.onExit().join().exitValue();
  }

  void awaitExit() {
    process.onExit().completeOnTimeout(process, EXIT_SECONDS, TimeUnit.SECONDS).join();
  }

  void keepFilesIn(Path folder) {
    kept = folder;
  }

  private void moveFiles(Path folder) {
    for (String name : ArrayUtils.nullToEmpty(workingDirectory.toFile().list())) {
      if (!NOT_KEPT.matcher(name).matches()) {
        Path own = folder.resolve("pid-" + process.pid());
        try {
          FileUtils.moveToDirectory(workingDirectory.resolve(name).toFile(), own.toFile(), true);
        } catch (IOException e) {
          throw AtomicFiles.cannotWrite(own, e);
        }
      }
    }
  }

  synchronized void kill() {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    exitCode();
    Optional.ofNullable(kept).ifPresent(this::moveFiles);
    FileUtils.deleteQuietly(scratch.toFile());
  }

  private void abandon() {
    abandoned = true;
    kill();
  }

  @Override
  public void close() {
    kill();
    if (!abandoned) {
      Runtime.getRuntime().removeShutdownHook(onExit);
    }
  }
}
