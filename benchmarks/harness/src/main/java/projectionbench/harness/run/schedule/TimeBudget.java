package projectionbench.harness.run.schedule;

import projectionbench.harness.model.Plan;

/**
 * A round's time for timed calls. Each workload gets a share by its number of cells. Workloads of
 * slow cells need more than that for their verdicts, and take it from those that need less.
 */
public final class TimeBudget {
  /** The average time for a cell's calls in a round. Comparisons look for smaller differences. */
  private static final double CELL_SECONDS = 0.4;

  private static final double COMPARED_CELL_SECONDS = 0.5;

  /** A small suite gets this long in each fork, if it can use it. */
  private static final double FORK_SECONDS = 25;

  private static final double COMPARED_FORK_SECONDS = 50;

  /** The part of the later workloads' shares that may be taken from them, or is saved for them. */
  private static final double MOVABLE = 0.5;

  private final double cellSeconds;
  private double laterSeconds;
  private double creditSeconds;
  private double secondsLeft;

  /** Takes the number of cells that the round will time. */
  TimeBudget(Plan plan, int cells) {
    cellSeconds = cellSeconds(plan);
    laterSeconds = cellSeconds * cells;
  }

  public static double cellSeconds(Plan plan) {
    int cases = plan.cases().size();
    return plan.runtimes().size() > 1
        ? Math.max(COMPARED_CELL_SECONDS, COMPARED_FORK_SECONDS / cases)
        : Math.max(CELL_SECONDS, FORK_SECONDS / cases);
  }

  /** What the last workload borrowed is owed. Calls that it could not avoid are not. */
  void startWorkload(int cells) {
    double share = cellSeconds * cells;
    secondsLeft = Math.max(-creditSeconds, secondsLeft) + share;
    laterSeconds = Math.max(0, laterSeconds - share);
    creditSeconds = Math.min(share, MOVABLE * laterSeconds);
  }

  /** Takes a sample to which a call has just been added. */
  void charge(Sample sample) {
    // A slow cell's first call cannot be avoided, and must not cost the others theirs.
    boolean first = sample.calls.size() == 1;
    secondsLeft -= first ? Math.min(cellSeconds, sample.seconds()) : sample.secondsPerCall();
  }

  /** Gives back the time of a sample whose calls are lost with their fork. */
  void refund(Sample sample) {
    if (!sample.calls.isEmpty()) {
      secondsLeft += sample.seconds() - Math.max(0, sample.secondsPerCall() - cellSeconds);
    }
  }

  boolean allows(StoppingRule need, double seconds) {
    return switch (need) {
      case NONE -> false;
      case MINIMUM -> true;
      case ALARM, UNSETTLED -> seconds <= secondsLeft + creditSeconds;
      case PRECISION -> seconds <= secondsLeft;
      case SUSPECT, SETTLED -> seconds <= secondsLeft - MOVABLE * laterSeconds;
    };
  }
}
