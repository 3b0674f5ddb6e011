package projectionbench.workloads.measure;

import static java.util.Collections.emptySet;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import projectionbench.workloads.protocol.Switches;
import projectionbench.workloads.shim.Catalyst;
import projectionbench.workloads.shim.Connect;
import projectionbench.workloads.shim.SparkVersion;

/**
 * Holds inputs in memory, outside the timing. An input is a scan of stored rows: a local relation
 * would be evaluated inside the optimizer, and {@code cache()} would add a lookup to every query.
 */
public final class Inputs {
  /** Inputs beyond this many bytes are dropped, oldest first, to leave the heap to the strategy. */
  private static final long KEPT_BYTES = 64L << 20;

  private static final int PARTITIONS = 2;
  private static final Map<String, Held> HELD = new LinkedHashMap<>();

  /** The row fingerprint of each input, by key. It outlives the input's eviction. */
  private static final Map<String, String> FINGERPRINTS = new HashMap<>();

  /** The inputs that the last {@link #track} call loaded, by key. */
  private static final Map<String, Dataset<Row>> TRACKED = new LinkedHashMap<>();

  private static boolean tracking;

  private Inputs() {}

  /** The file given with {@code --input}. */
  public static Optional<String> userFile() {
    return Optional.ofNullable(System.getProperty(Switches.INPUT));
  }

  /** The numbers from 0 to {@code count - 1}, spread over the executors. */
  public static JavaRDD<Integer> indices(int count) {
    int partitions = Math.max(PARTITIONS, context().defaultParallelism());

    return context()
        .parallelize(IntStream.range(0, partitions).boxed().collect(toList()), partitions)
        .flatMap(part ->
            IntStream.range(
                    (int) ((long) count * part / partitions),
                    (int) ((long) count * (part + 1) / partitions))
                .iterator());
  }

  /** Rows made from their index. {@code key} must name everything else that they depend on. */
  public static Dataset<Row> generated(
      String key, StructType schema, int rows, Function<Integer, Row> rowAt) {
    return held(
        key + " rows=" + rows,
        () -> Sessions.get().createDataFrame(indices(rows).map(rowAt), schema));
  }

  /** The frame, computed once for each {@code key}. A cold run leaves that to the timed call. */
  public static Dataset<Row> held(String key, Supplier<Dataset<Row>> source) {
    boolean onClient = Sessions.useClient(false);
    try {
      Held held =
          Boolean.getBoolean(Switches.COLD)
              ? new Held(source.get(), emptySet(), 0)
              : find(key, source);
      if (tracking) {
        TRACKED.put(key, held.frame);
      }
      return onClient ? held.onClient() : held.frame;
    } finally {
      Sessions.useClient(onClient);
    }
  }

  /** Runs {@code prepare}, and records the inputs that it loads for {@link #computeFingerprint}. */
  static void track(Runnable prepare) {
    TRACKED.clear();
    tracking = true;
    try {
      prepare.run();
    } finally {
      tracking = false;
    }
  }

  /** Returns a fingerprint of the tracked inputs' schemas and rows; empty if there are none. */
  static String computeFingerprint() {
    // An evicted input's blocks are freed before the call, so the strategy cannot have read it.
    return TRACKED.entrySet().stream()
        .filter(input -> HELD.containsKey(input.getKey()) || Boolean.getBoolean(Switches.COLD))
        .map(input ->
            FINGERPRINTS.computeIfAbsent(
                input.getKey(), key -> Answer.of(input.getValue()).fingerprint()))
        .collect(joining("+"));
  }

  private static Held find(String key, Supplier<Dataset<Row>> source) {
    Held held = HELD.remove(key);
    if (held == null) {
      held = hold(source.get());
    }
    while (HELD.values().stream().mapToLong(other -> other.bytes).sum() > KEPT_BYTES) {
      HELD.remove(HELD.keySet().iterator().next());
    }
    HELD.put(key, held);
    return held;
  }

  /** Frees what the last call stored, such as its checkpoints, and inputs no longer held. */
  static void releaseOthers() {
    Set<Integer> kept = new HashSet<>();
    HELD.values().forEach(held -> kept.addAll(held.rddIds));
    context()
        .getPersistentRDDs()
        .forEach((id, rdd) -> {
          if (!kept.contains(id)) {
            rdd.unpersist(true);
          }
        });
  }

  private static Held hold(Dataset<Row> source) {
    Set<Integer> before = new HashSet<>(context().getPersistentRDDs().keySet());
    Dataset<Row> frame;
    if (SparkVersion.isAtLeast(2, 3)) {
      frame = source.localCheckpoint();
    } else {
      context().setCheckpointDir(Sessions.scratch("inputs").toString());
      frame = source.checkpoint();
    }
    Set<Integer> rddIds = new HashSet<>(context().getPersistentRDDs().keySet());
    rddIds.removeAll(before);
    return new Held(frame, rddIds, Catalyst.execute(frame) * frame.schema().defaultSize());
  }

  static JavaSparkContext context() {
    return new JavaSparkContext(Sessions.classic().sparkContext());
  }

  private static final class Held {
    final Dataset<Row> frame;
    final Set<Integer> rddIds;
    final long bytes;
    private @Nullable String idOnServer;

    Held(Dataset<Row> frame, Set<Integer> rddIds, long bytes) {
      this.frame = frame;
      this.rddIds = rddIds;
      this.bytes = bytes;
    }

    Dataset<Row> onClient() {
      if (idOnServer == null) {
        idOnServer = Connect.get().store(frame);
      }
      return Connect.get().stored(idOnServer);
    }
  }
}
