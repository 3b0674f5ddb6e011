package projectionbench.workloads.measure;

import java.util.Map;

/** Lets tests in other packages reach a workload's hooks without JMH. */
public final class Workloads {
  private Workloads() {}

  public static <T extends Workload> T prepared(T workload) {
    Sessions.get();
    workload.prepare();
    return workload;
  }

  /** Throws unless the last timed call gave the right answer. */
  public static void requireRightAnswer(Workload workload) {
    workload.answer().require(workload.lastFrame);
  }

  public static Answer answer(Workload workload) {
    return prepared(workload).answer();
  }

  public static Map<String, String> rewrites(Workload workload, String method) {
    return prepared(workload).rewrites(method);
  }
}
