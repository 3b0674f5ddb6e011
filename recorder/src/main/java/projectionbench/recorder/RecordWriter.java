package projectionbench.recorder;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.Iterator;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/**
 * Appends to the record from a thread of its own, so a killed driver loses only its last moments.
 */
final class RecordWriter {
  private static final int FORMAT = 1;
  private static final long FLUSH_MILLIS = 200;
  private static final long STATUS_MILLIS = 2000;
  private static final int MOST_QUEUED = 20_000;

  /** A span whose phase threw never ends, so only the newest open ones are kept. */
  private static final int MOST_OPEN = 500;

  final LongAdder jobThreadNanos = new LongAdder();
  final LongAdder backgroundNanos = new LongAdder();

  private final Queue<Span> spans = new LinkedBlockingQueue<>(MOST_QUEUED);
  private final Queue<Event> events = new LinkedBlockingQueue<>(MOST_QUEUED);
  private final Queue<Runnable> tasks = new LinkedBlockingQueue<>(MOST_QUEUED);
  private final Deque<Span> open = new ArrayDeque<>();
  private final LongAdder lost = new LongAdder();
  private final JsonGenerator json;
  private volatile String failure = "";
  private volatile boolean exiting;
  private long lastStatus;

  RecordWriter(Path folder, String sparkVersion, boolean masked) throws IOException {
    Path file = Files.createDirectories(folder).resolve("driver-" + UUID.randomUUID() + ".jsonl");
    json = new JsonFactory().createGenerator(new FileOutputStream(file.toFile()));
    json.setRootValueSeparator(null);
    new Event("driver")
        .with("format", FORMAT)
        .with("spark", sparkVersion)
        .with("masked", masked)
        .with("start", ManagementFactory.getRuntimeMXBean().getStartTime())
        .writeTo(json);
    json.flush();

    Thread flusher = new Thread(this::flushForever, "projection-bench-recorder");
    flusher.setDaemon(true);
    flusher.start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::exit));
  }

  void add(Span span) {
    if (!spans.offer(span)) {
      lost.increment();
    }
  }

  void add(Event event) {
    if (!events.offer(event)) {
      lost.increment();
    }
  }

  /** Runs {@code task} during the next flush, after every task that was submitted before it. */
  void submit(Runnable task) {
    if (!tasks.offer(task)) {
      lost.increment();
    }
  }

  /** Counts any failure of {@code action}, which would otherwise fail the job or stop Spark. */
  void runGuarded(Runnable action) {
    try {
      action.run();
    } catch (Throwable e) {
      failed(e);
    }
  }

  boolean hasLostEvents() {
    return lost.sum() > 0;
  }

  /** Only the kind of failure is kept, because its message may quote data. */
  void failed(Throwable cause) {
    lost.increment();
    failure = cause.getClass().getName();
  }

  private void exit() {
    exiting = true;
    flush();
  }

  private void flushForever() {
    while (!exiting) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(FLUSH_MILLIS));
      flush();
    }
  }

  synchronized void flush() {
    long start = System.nanoTime();
    try {
      for (int left = tasks.size(); left > 0; left--) {
        runGuarded(tasks.remove());
      }
      writeEndedSpans();
      for (int left = events.size(); left > 0; left--) {
        events.remove().writeTo(json);
      }
      long now = System.currentTimeMillis();
      if (exiting || now - lastStatus >= STATUS_MILLIS) {
        lastStatus = now;
        status(now).writeTo(json);
      }
      json.flush();
    } catch (Throwable e) {
      failed(e);
    }
    backgroundNanos.add(System.nanoTime() - start);
  }

  private void writeEndedSpans() throws IOException {
    while (open.size() > MOST_OPEN) {
      open.remove();
    }
    for (int left = spans.size(); left > 0; left--) {
      Span span = spans.remove();
      if (!writeIfEnded(span)) {
        open.add(span);
      }
    }
    for (Iterator<Span> each = open.iterator(); each.hasNext(); ) {
      if (writeIfEnded(each.next())) {
        each.remove();
      }
    }
  }

  /** Returns whether the span needs no further attempt. */
  private boolean writeIfEnded(Span span) throws IOException {
    try {
      if (!span.tryToEnd()) {
        return false;
      }
      span.event().writeTo(json);
    } catch (ConcurrentModificationException e) {
      // The job's thread was writing to the span's tracker.
      return false;
    } catch (RuntimeException | LinkageError e) {
      failed(e);
    }
    return true;
  }

  private Event status(long now) {
    return new Event("status")
        .with("end", now)
        .with("exited", exiting)
        .with("pythonCpuMillis", Python.cpuMillis())
        .with("jobThreadMicros", jobThreadNanos.sum() / 1000)
        .with("backgroundMicros", backgroundNanos.sum() / 1000)
        .with("lost", lost.sum())
        .with("failure", failure);
  }
}
