package projectionbench.harness.run.fork;

import projectionbench.harness.model.Case;

/** What the scheduler needs of a fork. Its tests give it one with no JVM behind it. */
public interface Caller {
  /** Times so many calls of a case. */
  Reply time(Case benchCase, int calls);

  /** The time of the case's latest call in this fork; infinite if it has had none. */
  double latestMillis(Case benchCase);

  boolean isAlive();

  double ageSeconds();
}
