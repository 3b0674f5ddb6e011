package projectionbench.harness.run.log;

import java.io.PrintWriter;
import org.apache.commons.lang3.StringUtils;

/** Tells the user what is going on: one line that is redrawn on a terminal, else plain lines. */
public final class RunLog {
  private static final int WIDTH = 79;
  private static final long PLAIN_EVERY_NANOS = 10_000_000_000L;

  private final PrintWriter out;
  private final boolean terminal;
  private final boolean verbose;
  private long lastPlainNanos = System.nanoTime() - PLAIN_EVERY_NANOS;
  private boolean drawn;

  public RunLog(PrintWriter out, boolean terminal, boolean verbose) {
    this.out = out;
    this.terminal = terminal && !verbose;
    this.verbose = verbose;
  }

  /** A line that stays. */
  public void say(String text) {
    clear();
    out.println(text);
    out.flush();
  }

  public void trace(String text) {
    if (verbose) {
      say(text);
    }
  }

  public void status(int done, int total, double secondsLeft, String doing) {
    String text = "[%s/%s, %s left] %s".formatted(done, total, roughly(secondsLeft), doing);
    if (terminal) {
      out.print("\r" + StringUtils.rightPad(StringUtils.abbreviate(text, WIDTH), WIDTH));
      out.flush();
      drawn = true;
    } else if (verbose || System.nanoTime() - lastPlainNanos >= PLAIN_EVERY_NANOS) {
      lastPlainNanos = System.nanoTime();
      say(text);
    }
  }

  public void clear() {
    if (drawn) {
      out.print("\r" + " ".repeat(WIDTH) + "\r");
      out.flush();
      drawn = false;
    }
  }

  public static String roughly(double seconds) {
    long minutes = Math.round(seconds / 60);
    if (seconds < 90) {
      return Math.max(1, Math.round(seconds / 5)) * 5 + " s";
    }
    return minutes < 90 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
  }
}
