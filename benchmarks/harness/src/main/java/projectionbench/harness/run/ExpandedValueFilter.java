package projectionbench.harness.run;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import projectionbench.harness.redact.StoredSettings;
import projectionbench.harness.store.Status;
import projectionbench.workloads.protocol.PipelineSpec;

/**
 * Keeps the value of a variable such as <code>${env:NAME}</code> out of the names and messages that
 * are stored for a pipeline. Spark may transform the value, so a search could not find it. The
 * filter keeps only text that the pipeline's file has, or that Spark defines.
 */
final class ExpandedValueFilter {
  /** An exception of the JDK's or the user's, whose message only looks like an error class. */
  private static final Pattern FOREIGN_ERROR_CLASS =
      Pattern.compile("\\b(?!Spark|(?:Extended)?Analysis|Parse)(\\w+): \\[[A-Z_.]+]$");

  private final List<PipelineSpec.Step> steps;

  ExpandedValueFilter(PipelineSpec pipeline) {
    steps = pipeline.steps;
  }

  /** Hides a name that Spark generated from an expression, or that a variable supplied. */
  String filterColumnName(String name) {
    Pattern word = Pattern.compile("(?<!\\w)" + Pattern.quote(name) + "(?!\\w)");
    boolean isInFile =
        steps.stream()
            .flatMap(step -> Stream.concat(Stream.of(step.column, step.to), step.texts()))
            .filter(Objects::nonNull)
            .anyMatch(text -> word.matcher(text).find());
    return isInFile ? name : StoredSettings.HIDDEN;
  }

  /** Takes the message of a failure that quotes no row. It may still quote names and types. */
  String filterMessage(Status status, String publicMessage) {
    return status == Status.WRONG_RESULT
        ? "the result differs from the chain's"
        : FOREIGN_ERROR_CLASS.matcher(publicMessage).replaceFirst("$1");
  }
}
