package projectionbench;

import static projectionbench.Reflection.invoke;
import static projectionbench.Reflection.invokeUnwrapped;
import static projectionbench.Reflection.list;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import scala.Function1;
import scala.runtime.AbstractFunction0;

/**
 * The analyzer rules of a session that may inspect the plan below a step. They saw only the stub,
 * so {@link StepAnalyzer} runs them again on the real plan.
 */
final class SessionRules {
  private final SparkSession session;
  private final List<Rule<LogicalPlan>> selfJoinRules;
  private final List<Rule<LogicalPlan>> extensionRules = new ArrayList<>();
  private final List<Function1<LogicalPlan, ?>> extensionChecks;

  SessionRules(SparkSession session) {
    this.session = session;
    Object analyzer = invoke(invoke(session, "sessionState"), "analyzer");
    selfJoinRules = toList(invoke(analyzer, "postHocResolutionRules"));
    selfJoinRules.removeIf(rule -> !rule.ruleName().endsWith(".DetectAmbiguousSelfJoin"));

    Object extensions = invoke(session, "extensions");
    if (!session.version().startsWith("3.")) {
      extensionRules.addAll(toList(invoke(extensions, "buildHintResolutionRules", session)));
    }
    extensionRules.addAll(toList(invoke(extensions, "buildResolutionRules", session)));
    extensionRules.addAll(toList(invoke(extensions, "buildPostHocResolutionRules", session)));
    extensionChecks = toList(invoke(extensions, "buildCheckRules", session));
  }

  /** Throws if {@code plan} has a {@code df.col} reference that a self-join makes ambiguous. */
  void checkSelfJoin(LogicalPlan plan) {
    if (selfJoinRules.isEmpty()) {
      throw new UnsupportedStepException("the session has no rule DetectAmbiguousSelfJoin");
    }
    runWithActiveSession(() -> selfJoinRules.forEach(rule -> rule.apply(plan)));
  }

  /** Throws if a rule from {@code spark.sql.extensions} rewrites or rejects {@code plan}. */
  void checkExtensions(LogicalPlan plan) {
    if (extensionRules.isEmpty() && extensionChecks.isEmpty()) {
      return;
    }
    runWithActiveSession(() -> {
      for (Rule<LogicalPlan> rule : extensionRules) {
        if (!rule.apply(plan).fastEquals(plan)) {
          throw new UnsupportedStepException(
              "the extension rule " + rule.ruleName() + " rewrites a step");
        }
      }
      extensionChecks.forEach(check -> check.apply(plan));
    });
  }

  /** Rules read their settings from the thread's active session. */
  private void runWithActiveSession(Runnable action) {
    invokeUnwrapped(
        session,
        "withActive",
        new AbstractFunction0<Boolean>() {
          @Override
          public Boolean apply() {
            action.run();
            return true;
          }
        });
  }

  @SuppressWarnings("unchecked") // Each caller names a method that returns a Seq of T.
  private static <T> List<T> toList(Object scalaSeq) {
    return (List<T>) list(scalaSeq, Object.class);
  }
}
