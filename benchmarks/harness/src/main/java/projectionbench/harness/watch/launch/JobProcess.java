package projectionbench.harness.watch.launch;

import java.io.FileInputStream;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.FilenameUtils;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.watch.store.WatchFolder;

/** Runs a job as the shell would have: with its input, output, signals and exit status. */
public final class JobProcess {
  private static final List<String> SIGNALS = List.of("INT", "TERM", "HUP");

  /** The JVM of a Python job ends a moment after the job does. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

  private JobProcess() {}

  public static WatchFolder.Outcome run(ProcessBuilder command, WatchFolder folder)
      throws InterruptedException {
    // The handlers come first, so that no signal can end the harness and leave the job behind.
    CompletableFuture<Process> started = new CompletableFuture<>();
    SIGNALS.forEach(name -> onSignal(name, () -> pass(name, started.join())));
    long start = System.currentTimeMillis();
    Process job = start(command);
    started.complete(job);
    int status = job.waitFor();
    long end = System.currentTimeMillis();

    Instant deadline = Instant.now().plus(LONGEST_WAIT);
    while (!folder.isComplete() && Instant.now().isBefore(deadline)) {
      Thread.sleep(50);
    }
    String program = FilenameUtils.getName(command.command().get(0));
    return new WatchFolder.Outcome(program, start, end, status);
  }

  private static Process start(ProcessBuilder command) {
    try {
      return command.start();
    } catch (IOException e) {
      throw new BadInput("cannot start the job: " + e.getMessage(), e);
    }
  }

  /** A shutdown hook cannot tell signals apart. Naming {@code sun.misc.Signal} makes javac warn. */
  private static void onSignal(String name, Runnable action) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      MethodHandle run =
          MethodHandles.lookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
              .bindTo(action);
      signal
          .getMethod("handle", signal, handler)
          .invoke(
              null,
              signal.getConstructor(String.class).newInstance(name),
              MethodHandleProxies.asInterfaceInstance(
                  handler, MethodHandles.dropArguments(run, 0, signal)));
    } catch (ReflectiveOperationException noSuchSignal) {
      // Windows has no HUP, and a JVM that was started with -Xrs handles none.
    }
  }

  private static void pass(String signal, Process job) {
    // A terminal has already sent Ctrl-C to the job, and a second one could cut its clean-up short.
    if (!job.isAlive() || (signal.equals("INT") && hasTerminal())) {
      return;
    }
    try {
      new ProcessBuilder("sh", "-c", "kill -s " + signal + " " + job.pid())
          .redirectError(Redirect.DISCARD)
          .start();
    } catch (IOException e) {
      job.destroy();
    }
  }

  private static boolean hasTerminal() {
    try {
      new FileInputStream("/dev/tty").close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
