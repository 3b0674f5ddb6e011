package projectionbench.harness.run.schedule;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Cell;
import projectionbench.harness.run.fork.Reply;

/** One runtime's part of a round, which one fork serves unless it dies. Equal only to itself. */
public final class RuntimeRound {
  public final RuntimeSpec target;
  public final int round;
  public final List<Case> cases;
  private final Set<Case> vanishedOnce = new HashSet<>();

  public RuntimeRound(RuntimeSpec target, int round, List<Case> cases) {
    this.target = target;
    this.round = round;
    this.cases = cases;
  }

  public boolean owns(Cell cell) {
    return cell.runtime().equals(target.id());
  }

  /** Something outside may have killed the JVM. A strategy that kills it will do so again. */
  public boolean grantsRetry(Case benchCase, Reply reply) {
    return reply.vanished && vanishedOnce.add(benchCase);
  }

  public Cell cell(Case benchCase) {
    return new Cell(target.id(), benchCase);
  }
}
