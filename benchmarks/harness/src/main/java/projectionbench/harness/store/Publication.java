package projectionbench.harness.store;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Workload;
import projectionbench.harness.redact.Redactor;
import projectionbench.harness.redact.StoredCommand;
import projectionbench.harness.redact.StoredSettings;

/** What a site may show of a run, whichever release stored it. Its format and times are kept. */
public final class Publication {
  private static final Pattern ERROR_TYPE =
      Pattern.compile("\\w*(Exception|Error)\\b(: \\[[A-Z_.]+])?");

  private Publication() {}

  /**
   * Returns the run without its private parts.
   *
   * @param withPlans whether to keep the plans, rewrites and errors of a user's pipeline or input
   */
  public static StoredRun of(StoredRun run, boolean withPlans) {
    Manifest stored = run.manifest();
    Plan plan = StoredSettings.hide(stored.plan());
    Redactor redactor = new Redactor(stored.plan().runtimes(), List.of());
    Map<String, Environment> environments = new TreeMap<>(stored.learned().environments());
    environments.replaceAll((runtime, environment) -> environment.withSettingsHidden());

    boolean leaveOut = !withPlans && hasOwnData(plan);
    boolean variables = usesVariables(stored);
    UnaryOperator<String> planText =
        text -> variables ? StoredSettings.HIDDEN : redactor.plan(text);
    Map<String, String> physicalPlans =
        new TreeMap<>(leaveOut ? Map.of() : stored.learned().physicalPlans());
    physicalPlans.replaceAll((cell, text) -> planText.apply(text));
    List<Explanation> explanations =
        stored.learned().explanations().stream()
            .filter(explanation -> !leaveOut)
            .map(it -> new Explanation(it.cell(), planText.apply(it.plan()), it.rewrites()))
            .toList();
    // An error may quote a part of a hidden setting, such as the bucket in its key.
    boolean hidden = plan.runtimes().toString().contains(StoredSettings.HIDDEN);
    List<Observation> observations =
        run.observations().stream()
            .map(seen -> leaveOut ? withoutColumnNames(seen) : seen)
            .map(seen ->
                withMessage(
                    seen,
                    leaveOut || variables || (hidden && seen.status() == Status.FAILED)
                        ? withoutQuotes(seen)
                        : seen.message(),
                    redactor))
            .toList();
    return new StoredRun(
        new Manifest(
            stored.format(),
            stored.started(),
            StoredCommand.redact(stored.command()),
            stored.seed(),
            stored.machine(),
            stored.shardMachines(),
            plan,
            new Manifest.Learned(
                environments,
                explanations,
                physicalPlans,
                stored.learned().wallSeconds(),
                stored.learned().finished())),
        observations);
  }

  /** Whether the run measured a user's pipeline or classes, or read a user's file. */
  public static boolean hasOwnData(Plan plan) {
    return plan.inputs().containsKey("input")
        || plan.inputs().containsKey(Plan.JARS)
        || plan.workloads().stream().anyMatch(it -> it.name().equals(Workload.PIPELINE));
  }

  /** Format 1 stored the values of variables in plans. Only the rewrites tell of the steps. */
  private static boolean usesVariables(Manifest run) {
    return run.learned().explanations().stream()
        .flatMap(explanation -> explanation.rewrites().values().stream())
        .anyMatch(Redactor::readsEnvironment);
  }

  private static Observation withoutColumnNames(Observation seen) {
    Facts facts = seen.facts();
    if (facts == null || facts.uncheckedColumns().isEmpty()) {
      return seen;
    }
    return new Observation(
        seen.cell(),
        seen.round(),
        seen.status(),
        seen.message(),
        seen.timings(),
        seen.ruleMillis(),
        seen.warm(),
        new Facts(
            facts.answer(),
            facts.inputFingerprint(),
            facts.stepAnswers(),
            List.of(StoredSettings.HIDDEN),
            facts.metrics(),
            facts.copies(),
            facts.fallbacks()));
  }

  private static String withoutQuotes(Observation seen) {
    // These messages are the harness's or the JVM's own.
    if (List.of(Status.SKIPPED, Status.TIMEOUT, Status.STACK_OVERFLOW, Status.TOO_DEEP)
        .contains(seen.status())) {
      return seen.message().replaceFirst("(?s) after: .*", "");
    }
    Matcher type = ERROR_TYPE.matcher(seen.message());
    return type.lookingAt() ? type.group() : StoredSettings.HIDDEN;
  }

  private static Observation withMessage(Observation seen, String message, Redactor redactor) {
    return seen.status() == Status.OK
        ? seen
        : Observation.failure(seen.cell(), seen.round(), seen.status(), redactor.message(message));
  }
}
