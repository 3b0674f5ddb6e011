package projectionbench.recorder;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is remembered of an analysed plan. It refers to no part of the plan. */
final class Frame {
  final long id;

  /** The frames that it was built from. */
  final List<Long> parents;

  /** The frame before it, if this one is a step: it only computes columns from that one. */
  @Nullable Frame previous;

  /** The steps in a row that end in this one. */
  int steps;

  /** The operators that this step put on top of the frame before it. */
  int operators;

  int unionInputs;
  int slowPivotColumns;
  volatile boolean captured;

  Frame(long id, List<Long> parents) {
    this.id = id;
    this.parents = parents;
  }

  Event describe(Event event) {
    event.with("parents", parents);
    if (previous != null) {
      event.with("step", true);
    }
    if (unionInputs > 0) {
      event.with("unionInputs", unionInputs);
    }
    return slowPivotColumns > 0 ? event.with("slowPivotColumns", slowPivotColumns) : event;
  }
}
