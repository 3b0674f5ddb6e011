package projectionbench.workloads.protocol;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Every number that is stored of a cell. The CSV files, comparisons, the gate and the charts all
 * read this list, and a run may lack any metric but {@link #TIME}.
 */
public enum Metric {
  TIME("time_ms", Kind.CALL),
  BUILD("build_ms", Kind.PHASE),
  OPTIMIZE("optimize_ms", Kind.PHASE),
  PLAN("plan_ms", Kind.PHASE),
  /** Compiling generated code. Before Spark 3.1 it is not counted, and is part of execution. */
  COMPILE("compile_ms", Kind.PHASE),
  EXECUTE("execute_ms", Kind.PHASE),
  /** The part of {@link #TIME} for which the garbage collector stopped the JVM. */
  GC("gc_ms", Kind.PHASE),
  ALLOC("alloc_bytes", Kind.CALL),
  ANALYZED_DEPTH("analyzed_depth", Kind.CHECK),
  ANALYZED_NODES("analyzed_nodes", Kind.CHECK),
  OPTIMIZED_EXPRESSIONS("optimized_expressions", Kind.CHECK),
  /** Format 1 timed compiling once, apart from its calls. */
  CODEGEN("codegen_ms", Kind.CHECK);

  /** When a metric is taken. */
  public enum Kind {
    /** In every call. */
    CALL,
    /** In every call, where the phases add up to its time. */
    PHASE,
    /** Once, when the answer is checked. */
    CHECK
  }

  /** The metric's name in the CSV files, which ends in its unit if it has one. */
  public final String column;

  public final Kind kind;

  Metric(String column, Kind kind) {
    this.column = column;
    this.kind = kind;
  }

  public static List<Metric> of(Kind... kinds) {
    return Arrays.stream(values())
        .filter(metric -> Arrays.asList(kinds).contains(metric.kind))
        .collect(Collectors.toList());
  }

  /** Bytes and nodes are written in full, where a time is rounded. */
  public boolean isCount() {
    return !column.endsWith("_ms");
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
