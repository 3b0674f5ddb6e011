package projectionbench.workloads.pipeline;

import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;
import projectionbench.workloads.measure.StepFailure;

/** Cuts Spark's error messages down to what a user can act on. */
public final class SparkErrors {
  private static final int LIMIT = 500;

  private SparkErrors() {}

  /** The message without the plan, query text or stack trace that Spark appends. */
  static String of(Throwable thrown) {
    String message = thrown.getMessage() == null ? thrown.toString() : thrown.getMessage();
    String line = message.trim().split("\n", 2)[0].replaceAll(" ?SQLSTATE: \\w+|;+$", "");
    line = line.length() <= LIMIT ? line : line.substring(0, LIMIT) + " ...";
    // Spark's parser catches its own stack overflow.
    return line.contains("FAILED_TO_PARSE_TOO_COMPLEX")
        ? line + " Or raise the stack with --stack 16m."
        : line;
  }

  /** What a step threw, without the layers that Spark's scheduler wraps around it. */
  public static String ofStep(StepFailure failure) {
    Throwable thrown = failure;
    while (thrown.getCause() != null
        && (thrown instanceof StepFailure || thrown instanceof SparkException)) {
      thrown = thrown.getCause();
    }
    return of(thrown);
  }

  /** The two deepest causes, which for a bad record say which one it is and what is wrong. */
  static String ofCauses(Throwable thrown) {
    List<Throwable> causes = ExceptionUtils.getThrowableList(thrown);
    return causes.stream()
        .skip(Math.max(0, causes.size() - 2))
        .map(SparkErrors::of)
        .distinct()
        .collect(Collectors.joining(" "));
  }
}
