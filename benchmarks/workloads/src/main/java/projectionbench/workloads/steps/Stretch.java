package projectionbench.workloads.steps;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Consecutive steps that a strategy rewrites together, and the columns that they start from. */
public final class Stretch {
  public final List<Step> steps;
  final Names names;
  final List<String> columns;
  final int stepsBefore;

  Stretch(Names names, List<String> columns, List<Step> steps, int stepsBefore) {
    this.names = names;
    this.columns = columns;
    this.steps = steps;
    this.stepsBefore = stepsBefore;
  }

  /** One call for each longest stretch of steps that {@code fits}, and the others' own calls. */
  public static List<Call> rewrite(
      Dataset<Row> input, List<Step> steps, Predicate<Step> fits, Function<Stretch, Call> rewrite) {
    Names names = Names.of(input);
    List<String> columns = Arrays.asList(input.columns());
    List<Call> calls = new ArrayList<>();
    int start = 0;
    for (int end = 0; end <= steps.size(); end++) {
      if (end == steps.size() || !fits.test(steps.get(end))) {
        if (start < end) {
          calls.add(rewrite.apply(new Stretch(names, columns, steps.subList(start, end), start)));
        }
        if (end < steps.size()) {
          calls.add(steps.get(end).call());
          columns = steps.get(end).columnsAfter;
        }
        start = end + 1;
      }
    }
    return calls;
  }
}
