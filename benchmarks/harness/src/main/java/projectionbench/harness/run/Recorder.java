package projectionbench.harness.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.input.Experiment;
import projectionbench.harness.model.Cell;
import projectionbench.harness.redact.Redactor;
import projectionbench.harness.redact.StoredSettings;
import projectionbench.harness.run.fork.Reply;
import projectionbench.harness.store.Environment;
import projectionbench.harness.store.Explanation;
import projectionbench.harness.store.Facts;
import projectionbench.harness.store.Observation;
import projectionbench.workloads.protocol.Event;
import projectionbench.workloads.protocol.PipelineSpec;

/** Turns what workers say into records that are safe to store and publish. */
final class Recorder {
  private static final int RULES_KEPT = 12;
  private static final Pattern PLUMBING_FLAG =
      Pattern.compile(
          "--add-|--enable-native|-D(projectionbench|java.io.tmpdir|jmh)|-XX:CompileCommand");

  private final Redactor redactor;
  private final boolean readsEnvironment;
  private final boolean mayQuoteRows;
  private final @Nullable ExpandedValueFilter expandedValues;

  Recorder(Experiment experiment) {
    redactor = experiment.redactor();
    readsEnvironment = experiment.readsEnvironment();
    PipelineSpec pipeline = experiment.data().pipeline();
    expandedValues =
        readsEnvironment && pipeline != null ? new ExpandedValueFilter(pipeline) : null;
    mayQuoteRows =
        readsEnvironment
            || experiment.data().rows().isPresent()
            || !experiment.data().jars().isEmpty();
  }

  Observation observation(Cell cell, int round, Reply counted, @Nullable Reply opening) {
    if (!counted.ok()) {
      String message = mayQuoteRows ? counted.publicMessage : counted.message;
      if (expandedValues != null) {
        message = expandedValues.filterMessage(counted.status, message);
      }
      return Observation.failure(cell, round, counted.status, redactor.message(message));
    }
    Map<String, Double> rules = new LinkedHashMap<>();
    counted.ruleNanos.entrySet().stream()
        .filter(rule -> rule.getValue() > 0)
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(RULES_KEPT)
        .forEach(rule -> rules.put(rule.getKey(), rule.getValue() / 1e6));
    return new Observation(
        cell,
        round,
        counted.status,
        "",
        List.copyOf(counted.timings),
        rules,
        !counted.warming,
        opening == null ? null : facts(opening));
  }

  Explanation explanation(Cell cell, String plan) {
    return new Explanation(cell, plan(plan), Map.of());
  }

  String plan(String text) {
    return readsEnvironment ? StoredSettings.HIDDEN : redactor.plan(text);
  }

  /** Empty if the code quotes a secret, since code with a part hidden would give other rows. */
  Optional<Explanation> rewrites(Cell cell, Map<String, String> code) {
    return code.values().stream().anyMatch(redactor::quotesSecret)
        ? Optional.empty()
        : Optional.of(new Explanation(cell, "", code));
  }

  static Environment environment(Event.Environment told) {
    return new Environment(
            told.spark,
            told.scala,
            told.jdk,
            told.vm,
            told.heapBytes >> 20,
            told.jvmFlags.stream()
                .filter(flag -> !PLUMBING_FLAG.matcher(flag).lookingAt())
                .toList(),
            told.settings,
            told.unknownSettings)
        .withSettingsHidden();
  }

  private @Nullable Facts facts(Reply opening) {
    Event.Verified verified = opening.verified;
    if (verified == null) {
      return null;
    }
    Map<String, Double> copies = new TreeMap<>();
    verified.copies.forEach((function, count) -> copies.put(function, count.doubleValue()));
    List<String> fallbacks = new ArrayList<>(verified.fallbacks);
    fallbacks.addAll(opening.loggedFallbacks);
    return new Facts(
        verified.answer,
        verified.inputFingerprint,
        verified.stepAnswers,
        expandedValues == null
            ? verified.uncheckedColumns
            : verified.uncheckedColumns.stream().map(expandedValues::filterColumnName).toList(),
        verified.metrics,
        copies,
        fallbacks);
  }
}
