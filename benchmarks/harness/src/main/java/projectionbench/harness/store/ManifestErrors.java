package projectionbench.harness.store;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import projectionbench.harness.model.Axis;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Params;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Workload;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Reports a damaged {@code run.json} by line or key, in the file's terms and not Jackson's. */
final class ManifestErrors {
  private static final int MAX_VALUE_LENGTH = 40;

  private ManifestErrors() {}

  static BadInput describeSyntaxError(Path file, JacksonException error) {
    TokenStreamLocation location = error.getLocation();
    String position =
        location == null
            ? ""
            : " at line %s, column %s".formatted(location.getLineNr(), location.getColumnNr());
    String cause =
        error instanceof UnexpectedEndOfInputException
            ? "the JSON ends too early"
            : "it is not valid JSON";
    return new BadInput(file + " is damaged" + position + ": " + cause, error);
  }

  static BadInput describeBindingError(Path file, JsonNode tree, JacksonException error) {
    StringBuilder key = new StringBuilder();
    JsonNode value = tree;
    for (JacksonException.Reference step : error.getPath()) {
      String name = step.getPropertyName();
      key.append(name == null ? "[" + step.getIndex() + "]" : (key.isEmpty() ? "" : ".") + name);
      value = name == null ? value.path(step.getIndex()) : value.path(name);
    }
    String cause;
    if (error instanceof UnrecognizedPropertyException) {
      cause = "a run has no such key";
    } else if (value.isMissingNode()) {
      cause = "it is missing";
    } else {
      Class<?> type =
          error instanceof MismatchedInputException mismatch ? mismatch.getTargetType() : null;
      cause =
          (type == null || value.isNull()
                  ? "it may not be "
                  : "expected " + describeType(type) + ", found ")
              + StringUtils.abbreviate(value.toString(), MAX_VALUE_LENGTH);
    }
    return new BadInput(formatMessage(file, key.toString(), cause), error);
  }

  private static String describeType(Class<?> type) {
    Class<?> boxed = ClassUtils.primitiveToWrapper(type);
    if (type.isEnum()) {
      return "one of " + List.of(type.getEnumConstants());
    } else if (Number.class.isAssignableFrom(boxed)) {
      return "an integer";
    } else if (boxed == Boolean.class) {
      return "true or false";
    } else if (type == String.class || type == Params.class) {
      return "a string";
    }
    return Collection.class.isAssignableFrom(type) ? "an array" : "an object";
  }

  /** Refuses values that have the right type, but that no run could have stored. */
  static void requireConsistent(Path file, Plan plan) {
    if (plan.runtimes().isEmpty()) {
      throw new BadInput(formatMessage(file, "plan.runtimes", "it is empty"));
    } else if (plan.method().forks() < 1) {
      throw new BadInput(
          formatMessage(
              file, "plan.method.forks", "expected at least 1, found " + plan.method().forks()));
    }
    for (int index = 0; index < plan.cases().size(); index++) {
      try {
        requireDefined(plan, plan.cases().get(index));
      } catch (BadInput e) {
        throw new BadInput(
            formatMessage(file, "plan.cases[" + index + "]", String.valueOf(e.getMessage())), e);
      }
    }
  }

  private static void requireDefined(Plan plan, Case benchCase) {
    Workload workload = plan.workload(benchCase.workload());
    workload.strategy(benchCase.strategy());
    benchCase
        .params()
        .values()
        .forEach((name, value) -> {
          Axis axis = workload.axis(name);
          if (axis.numeric() && !value.matches("-?\\d{1,10}")) {
            throw new BadInput(name + " is '" + value + "', not an integer");
          }
        });
  }

  private static String formatMessage(Path file, String key, String cause) {
    return file + " is damaged at key " + key + ": " + cause;
  }
}
