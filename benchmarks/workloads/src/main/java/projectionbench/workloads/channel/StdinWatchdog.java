package projectionbench.workloads.channel;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.commons.io.FileUtils;
import projectionbench.workloads.protocol.Switches;

/**
 * Reads standard input, and ends this JVM when it closes. The pipe closes however the parent dies,
 * so even SIGKILL leaves no worker behind.
 */
public final class StdinWatchdog {
  private static final BlockingQueue<String> LINES = new LinkedBlockingQueue<>();
  private static final int MAX_DELETE_ATTEMPTS = 5;
  private static boolean held;

  private StdinWatchdog() {}

  public static synchronized void hold() {
    if (!held && Channel.isOpen()) {
      held = true;
      Thread reader = new Thread(StdinWatchdog::readUntilClosed, "stdin-watchdog");
      reader.setDaemon(true);
      reader.start();
    }
  }

  public static String nextLine() throws InterruptedException {
    return LINES.take();
  }

  /** Waits for a deletion in progress, which may be what made the caller fail. */
  public static synchronized void halt(int status) {
    Runtime.getRuntime().halt(status);
  }

  /** Spark's threads still run, and one may create a file during an attempt. */
  private static synchronized void deleteScratchDirectory() {
    File scratch = new File(System.getProperty(Switches.SCRATCH));
    for (int attempt = 0; attempt < MAX_DELETE_ATTEMPTS && scratch.exists(); attempt++) {
      FileUtils.deleteQuietly(scratch);
    }
  }

  private static void readUntilClosed() {
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    try {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        LINES.add(line);
      }
      deleteScratchDirectory();
    } catch (IOException e) {
      System.err.println("lost the harness: " + e);
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }
}
