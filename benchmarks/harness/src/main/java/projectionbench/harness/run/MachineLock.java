package projectionbench.harness.run;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import projectionbench.harness.run.log.RunLog;

/** Makes a user's runs take turns, because two at once would slow each other down. */
public final class MachineLock {
  private MachineLock() {}

  /** Waits for the lock, which is held until the channel is closed. */
  public static FileChannel acquire(RunLog log) throws IOException {
    String name = "projection-bench-" + System.getProperty("user.name") + ".lock";
    FileChannel lock =
        FileChannel.open(Path.of(System.getProperty("java.io.tmpdir"), name), CREATE, WRITE);
    if (lock.tryLock() == null) {
      log.say("Waiting for another run on this machine to end");
      lock.lock();
    }
    return lock;
  }
}
