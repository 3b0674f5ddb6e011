package projectionbench.harness.run;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import projectionbench.harness.input.Experiment;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.input.UserData;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Workload;
import projectionbench.harness.run.fork.Fork;
import projectionbench.harness.run.fork.Reply;
import projectionbench.harness.run.launch.Launcher;
import projectionbench.harness.run.log.RunLog;
import projectionbench.workloads.protocol.Event;

/** Finds what only Spark can find wrong with the user's settings and files, before any timing. */
public final class Preflight {
  private static final int NOTES_SHOWN = 10;

  private Preflight() {}

  public static void run(Experiment experiment, Launcher launcher, RunLog log) {
    experiment.targets().forEach(target -> launcher.sparkJars(target.spark()));
    boolean ownData = !experiment.data().equals(UserData.NONE);
    List<String> stepFailures = new ArrayList<>();
    for (RuntimeSpec target : experiment.targets()) {
      if (ownData || !target.settings().isEmpty()) {
        log.say("Checking the " + (ownData ? "input" : "settings") + " on " + target.id());
        check(experiment, target, launcher, log).ifPresent(stepFailures::add);
      }
    }
    if (!stepFailures.isEmpty() && stepFailures.size() == experiment.targets().size()) {
      throw new BadInput(String.join("\n", stepFailures));
    }
    // A step that runs on one Spark and fails on another is a finding, so the run goes on.
    stepFailures.forEach(failure -> log.say("warning: " + failure));
  }

  /**
   * Throws for a mistake. Returns the message of a user's step or method that throws on the data.
   */
  private static Optional<String> check(
      Experiment experiment, RuntimeSpec target, Launcher launcher, RunLog log) {
    Plan plan = experiment.plan();
    Method probe = new Method(Method.Mode.PROBE, 1, plan.method().timeoutMillis());
    String where = " (Spark " + target.id() + ")";
    boolean runsOwnCode =
        experiment.data().pipeline() != null || !experiment.data().jars().isEmpty();
    try (Fork fork =
        new Fork(
            launcher,
            target,
            plan.with(probe, List.of(), List.of()),
            log,
            environment -> warn(environment, log))) {
      for (Workload workload : plan.workloads()) {
        Case checked = largest(plan, workload);
        Reply reply = fork.call(checked, 1, request -> request.validateOnly = true);
        if (!reply.ok()) {
          throw new BadInput(reply.message + where);
        }
        if (runsOwnCode) {
          // Any other failure here, such as a full heap, is for the measurement to report.
          Reply ran =
              fork.call(
                  checked,
                  1,
                  request -> {
                    request.validateOnly = true;
                    request.verify = true;
                  });
          show(ran.notes, log);
          if (!ran.ok()) {
            return ran.badInput ? Optional.of(ran.message + where) : Optional.empty();
          }
        }
      }
      return Optional.empty();
    }
  }

  /** The case with the most steps and rows and, of those, the first. */
  private static Case largest(Plan plan, Workload workload) {
    return plan.cases().stream()
        .filter(benchCase -> benchCase.workload().equals(workload.name()))
        .max(
            Comparator.comparingInt((Case benchCase) -> size(benchCase, "steps"))
                .thenComparingInt(benchCase -> size(benchCase, "rows")))
        .orElseThrow();
  }

  private static int size(Case benchCase, String axis) {
    return benchCase.params().has(axis) ? benchCase.params().size(axis) : 0;
  }

  private static void show(List<String> notes, RunLog log) {
    notes.stream().limit(NOTES_SHOWN).forEach(note -> log.say("note: " + note));
    if (notes.size() > NOTES_SHOWN) {
      log.say("note: and " + (notes.size() - NOTES_SHOWN) + " more");
    }
  }

  private static void warn(Event.Environment environment, RunLog log) {
    for (String key : environment.unknownSettings) {
      log.say("warning: Spark " + environment.spark + " does not know " + key);
    }
  }
}
