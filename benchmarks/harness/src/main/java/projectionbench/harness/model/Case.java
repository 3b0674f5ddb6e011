package projectionbench.harness.model;

/** One strategy of one workload at one size, on no Spark in particular. */
public record Case(String workload, String strategy, Params params) {
  public Case at(Params other) {
    return new Case(workload, strategy, other);
  }

  /** Whether this is the same strategy as the other, at a size no smaller. */
  public boolean covers(Case other) {
    return workload.equals(other.workload)
        && strategy.equals(other.strategy)
        && params.covers(other.params);
  }

  @Override
  public String toString() {
    return workload + "/" + strategy + " " + params;
  }
}
