package projectionbench.workloads.steps;

/** What limits the ways in which a formula may be moved, repeated or reworded. */
public enum Trait {
  /** Reads other rows. */
  WINDOW,
  /** Changes the number of rows. */
  GENERATOR,
  /** Gives another value each time it is evaluated. */
  RANDOM,
  /** Must find its columns under the names it uses, as {@code struct(a)} must. */
  NEEDS_NAMES,
  /** Depends on which columns the frame has, as {@code hash(*)} does, so it cannot be moved. */
  OPAQUE
}
