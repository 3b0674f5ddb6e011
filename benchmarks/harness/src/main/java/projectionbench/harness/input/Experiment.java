package projectionbench.harness.input;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import projectionbench.harness.io.Checksums;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Catalog;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Shard;
import projectionbench.harness.model.Workload;
import projectionbench.harness.redact.Redactor;
import projectionbench.harness.redact.StoredSettings;
import projectionbench.workloads.protocol.PipelineSpec;
import projectionbench.workloads.protocol.Request;

/** A plan, with the private details that carrying it out needs. */
public record Experiment(Plan plan, List<RuntimeSpec> targets, UserData data) {

  /** What to measure, before it is known how or on what. */
  public record Scope(
      Suite suite, List<Workload> workloads, List<Case> cases, UserData data, Shard shard) {
    public static Scope of(
        Catalog catalog, Suite suite, Selection selection, UserData data, Shard shard) {
      List<Case> cases = shard.of(selection.cases(suite, catalog, data.rows().isPresent()));
      List<Workload> workloads =
          cases.stream().map(Case::workload).distinct().map(catalog::workload).toList();
      data.require(workloads, cases);
      return new Scope(suite, workloads, cases, data, shard);
    }
  }

  public static Experiment of(
      Scope scope, Plan.Purpose purpose, Method method, List<RuntimeSpec> targets) {
    return of(scope, purpose, method, targets, "");
  }

  public static Experiment of(
      Scope scope,
      Plan.Purpose purpose,
      Method method,
      List<RuntimeSpec> targets,
      String searchedAxis) {
    Map<String, String> inputs = new TreeMap<>(scope.data().checksums());
    inputs.put("workload code", Checksums.of(Jars.holding(Request.class.getName())));
    inputs.put("library code", Checksums.of(Jars.holding(Jars.LIBRARY)));
    Plan plan =
        new Plan(
            scope.suite().name(),
            purpose,
            method,
            targets.stream().map(RuntimeSpec::realSetup).toList(),
            scope.workloads(),
            scope.cases(),
            inputs,
            scope.shard().toString(),
            searchedAxis);
    return new Experiment(StoredSettings.hide(plan), targets, scope.data());
  }

  public static Plan.Setup setup(RuntimeSpec target) {
    return StoredSettings.shown(target.realSetup());
  }

  /**
   * Whether plans and errors may hold values from outside the pipeline's file. Spark folds them
   * into other constants, so no search could find them.
   */
  public boolean readsEnvironment() {
    PipelineSpec pipeline = data.pipeline();
    return pipeline != null
        && pipeline.steps.stream()
            .flatMap(PipelineSpec.Step::texts)
            .anyMatch(Redactor::readsEnvironment);
  }

  public Redactor redactor() {
    List<String> paths = new ArrayList<>();
    data.rows().ifPresent(path -> paths.add(path.toString()));
    return new Redactor(targets.stream().map(RuntimeSpec::realSetup).toList(), paths);
  }
}
