package projectionbench.workloads.steps;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * A call that a strategy makes on a frame. The benchmark runs its action, and a pipeline's rewrite
 * prints its method and arguments.
 */
public final class Call {
  public final UnaryOperator<Dataset<Row>> action;
  public final String method;

  /**
   * Plain values and {@link Term}s, for a method of the frame. Or the calls to make on the
   * library's chain. Or the {@link Projection}s that the method applies in turn.
   */
  public final List<Object> arguments;

  public Call(UnaryOperator<Dataset<Row>> action, String method, Object... arguments) {
    this.action = action;
    this.method = method;
    this.arguments = Arrays.asList(arguments);
  }
}
