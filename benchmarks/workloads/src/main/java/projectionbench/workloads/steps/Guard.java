package projectionbench.workloads.steps;

/** Why the chain may not evaluate, for some rows, a step that can throw. */
public enum Guard {
  /** The step cannot throw, or the chain evaluates it for every row. */
  NONE,
  /** The optimizer prunes it, or pushes a filter below it, however the projections are merged. */
  OPTIMIZER,
  /** A later condition skips it in the chain's plan, but may not once projections are merged. */
  PLAN_DEPENDENT
}
