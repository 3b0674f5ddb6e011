package projectionbench.harness.watch.store;

import java.util.List;
import java.util.Map;

/**
 * What the recorder wrote in one driver. Times are milliseconds since 1970. A frame is known by the
 * id of its analysis.
 */
public record Recording(
    Driver driver,
    List<Phase> phases,
    Map<Long, Step> steps,
    List<Action> actions,
    List<Tasks> tasks,
    Status status) {

  /** The literals of the steps are stand-ins if they are {@code masked}. */
  public record Driver(int format, String spark, boolean masked, long start) {}

  /** One analysis, optimization or physical planning. The last four describe an analysed frame. */
  public record Phase(
      String type,
      String file,
      int line,
      String operation,
      long thread,
      long id,
      long start,
      long end,
      List<Long> parents,
      boolean step,
      int unionInputs,
      int slowPivotColumns) {
    public static final String ANALYSIS = "analysis";
    public static final String OPTIMIZATION = "optimization";
    public static final String PLANNING = "planning";

    public Site site() {
      return new Site(file, line, operation);
    }
  }

  /**
   * How a frame's columns follow from those of its parent, in the terms of a pipeline file.
   *
   * @param schema the parent's columns, if this is the first step of a chain
   * @param replaced what SQL could not express, and has a stand-in
   */
  public record Step(
      long id,
      String schema,
      String column,
      String field,
      String expr,
      String rename,
      String to,
      List<String> drop,
      List<String> select,
      List<String> reads,
      List<String> writes,
      boolean window,
      boolean overwritesStruct,
      List<String> replaced) {}

  /**
   * A query that ran, from its optimization to its last task.
   *
   * @param copied an expensive function that was {@code written} fewer times than {@code planned}
   */
  public record Action(
      String file,
      int line,
      String operation,
      long thread,
      long optimization,
      long start,
      long end,
      List<Long> parents,
      boolean fallback,
      int expressions,
      int distinctExpressions,
      String copied,
      int written,
      int planned) {
    public Site site() {
      return new Site(file, line, operation);
    }
  }

  /** A time in which Spark's scheduler was running tasks. */
  public record Tasks(long start, long end) {}

  /** The recorder's last report on itself. */
  public record Status(
      long end,
      boolean exited,
      long pythonCpuMillis,
      long jobThreadMicros,
      long backgroundMicros,
      long lost,
      String failure) {}
}
