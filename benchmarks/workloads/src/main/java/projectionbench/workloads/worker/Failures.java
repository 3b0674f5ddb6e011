package projectionbench.workloads.worker;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.StepFailure;
import projectionbench.workloads.protocol.Event;
import projectionbench.workloads.protocol.Event.Cause;

/** Finds the real cause under the layers that JMH and Spark wrap around an exception. */
final class Failures {
  private static final int MESSAGE_LIMIT = 400;
  private static final Pattern ERROR_CLASS = Pattern.compile("^\\[[A-Z_.]+]");

  private static final String RAISE_STACK =
      ". Raise the stack with --stack 16m, or in a job with --driver-java-options -Xss16m";

  private Failures() {}

  static Event describe(Throwable thrown) {
    List<Throwable> chain = new ArrayList<>();
    unwrap(thrown, chain);
    for (Throwable each : chain) {
      String text = String.valueOf(each.getMessage());
      if (each instanceof Refusal) {
        return plain(((Refusal) each).why(), text);
      } else if (each instanceof StackOverflowError) {
        return plain(Cause.STACK_OVERFLOW, "StackOverflowError in " + place(each) + RAISE_STACK);
      } else if (each instanceof OutOfMemoryError) {
        return plain(Cause.OUT_OF_MEMORY, "OutOfMemoryError: " + text);
      } else if (isMissingSparkApi(each)) {
        return plain(Cause.UNSUPPORTED, "this Spark lacks " + text);
      }
    }
    Throwable root = chain.get(chain.size() - 1);
    String step =
        chain.stream()
            .filter(StepFailure.class::isInstance)
            .map(failure -> failure.getMessage() + ": ")
            .findFirst()
            .orElse("");
    String type = step + root.getClass().getSimpleName();
    String text = String.valueOf(root.getMessage()).trim().split("\n", 2)[0];
    Matcher errorClass = ERROR_CLASS.matcher(text);
    return failure(
        Cause.OTHER,
        type + ": " + text.substring(0, Math.min(text.length(), MESSAGE_LIMIT)),
        errorClass.find() ? type + ": " + errorClass.group() : type);
  }

  // JMH attaches a benchmark's exception as a suppressed one. Those of Spark hold no cause.
  private static void unwrap(Throwable thrown, List<Throwable> chain) {
    if (chain.contains(thrown)) {
      return;
    }
    chain.add(thrown);
    if (thrown.getClass().getName().startsWith("org.openjdk.jmh.")) {
      Arrays.stream(thrown.getSuppressed()).forEach(suppressed -> unwrap(suppressed, chain));
    }
    if (thrown.getCause() != null) {
      unwrap(thrown.getCause(), chain);
    }
  }

  private static boolean isMissingSparkApi(Throwable thrown) {
    return (thrown instanceof NoSuchMethodError || thrown instanceof NoClassDefFoundError)
        && String.valueOf(thrown.getMessage()).matches("(?s)(?!Could not init).*apache.spark.*");
  }

  private static String place(Throwable overflow) {
    return Arrays.stream(overflow.getStackTrace())
        .filter(frame -> frame.getClassName().startsWith("org."))
        .map(frame -> frame.getClassName().replaceAll(".*\\.", "") + "." + frame.getMethodName())
        .findFirst()
        .orElse("the JDK's or Scala's library");
  }

  private static Event plain(Cause cause, String message) {
    return failure(cause, message, message);
  }

  private static Event failure(Cause cause, String message, String publicMessage) {
    Event event = Event.of(Event.Kind.FAILED);
    event.failure = new Event.Failure();
    event.failure.cause = cause;
    event.failure.message = message;
    event.failure.publicMessage = publicMessage;
    return event;
  }
}
