package projectionbench.harness.cli;

import java.util.Iterator;
import projectionbench.harness.input.Suite;
import projectionbench.harness.model.Catalog;
import projectionbench.harness.model.Workload;

/** The names that a shell completes. They are read only when its script is generated. */
final class Completions {
  private Completions() {}

  static final class Suites implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Suite.BUILT_IN.iterator();
    }
  }

  static final class Workloads implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Catalog.load().workloads().stream().map(Workload::name).iterator();
    }
  }

  static final class Strategies implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Catalog.load().workloads().stream()
          .flatMap(workload -> workload.strategies().stream())
          .map(Workload.Strategy::name)
          .distinct()
          .iterator();
    }
  }
}
