package projectionbench.recorder;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.Window;

/** Knows which frame was built from which, for as long as the job keeps their plans. */
final class Frames {
  /** One call adds few operators, so a search for its inputs can stop early. */
  private static final int MOST_NEW_OPERATORS = 64;

  private final Map<Object, Frame> known = Plans.weakIdentityMap();
  private final StepCapture capture;

  Frames(StepCapture capture) {
    this.capture = capture;
  }

  void add(Span analysis, LogicalPlan plan) {
    Frame frame = new Frame(analysis.id, within(plan));
    if (plan instanceof Project) {
      linkToPrevious(frame, plan);
    } else if (plan instanceof Union) {
      frame.unionInputs = Plans.children(plan).size();
    } else if (plan instanceof Aggregate) {
      frame.slowPivotColumns = slowPivotColumns(plan);
    }
    known.putIfAbsent(Plans.identity(plan), frame);
    analysis.frame = frame;
    capture.capture(frame, plan);
  }

  /** The operators of a plan that belong to no known frame. */
  List<LogicalPlan> findNewOperators(LogicalPlan plan) {
    List<LogicalPlan> operators = new ArrayList<>();
    Plans.nodes(
        plan,
        node -> {
          if (known.containsKey(Plans.identity(node))) {
            return Collections.emptyList();
          }
          operators.add(node);
          return Plans.children(node);
        },
        Integer.MAX_VALUE);
    return operators;
  }

  /** The ids of the nearest frames in a plan, which may be the plan itself. */
  List<Long> within(LogicalPlan plan) {
    List<Long> ids = new ArrayList<>();
    Plans.nodes(
        plan,
        node -> {
          Frame frame = known.get(Plans.identity(node));
          if (frame == null) {
            return Plans.children(node);
          }
          ids.add(frame.id);
          return Collections.emptyList();
        },
        MOST_NEW_OPERATORS);
    return ids;
  }

  private void linkToPrevious(Frame frame, LogicalPlan plan) {
    LogicalPlan node = plan;
    for (int operators = 1; operators <= MOST_NEW_OPERATORS; operators++) {
      node = Plans.children(node).get(0);
      Frame previous = known.get(Plans.identity(node));
      if (previous != null) {
        frame.previous = previous;
        frame.steps = previous.steps + 1;
        frame.operators = operators;
        return;
      } else if (!(node instanceof Project || node instanceof Window)) {
        return;
      }
    }
  }

  private static int slowPivotColumns(LogicalPlan aggregate) {
    int columns = 0;
    for (Expression column : Plans.expressions(aggregate)) {
      for (Expression node : Plans.nodes(column, Plans::children, 8)) {
        if (NameOrigins.isSlowPivotTest(node)) {
          columns++;
          break;
        }
      }
    }
    return columns;
  }
}
