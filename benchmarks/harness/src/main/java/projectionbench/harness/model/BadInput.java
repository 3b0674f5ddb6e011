package projectionbench.harness.model;

import java.io.Serial;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** A mistake in what the user typed or saved. The command exits with 2. */
public final class BadInput extends RuntimeException {
  @Serial private static final long serialVersionUID = 1;

  public BadInput(String message) {
    super(message);
  }

  public BadInput(String message, Throwable cause) {
    super(message, cause);
  }

  /** Names the mistake and the valid choices, and suggests one if it is near what was typed. */
  public static BadInput unknown(String what, String typed, Collection<String> choices) {
    String suggestion =
        nearest(typed, choices.stream().filter(choice -> isNear(typed, choice)).toList());
    return new BadInput(
        "unknown %s '%s'.%s Choices: %s"
            .formatted(
                what,
                typed,
                suggestion.isEmpty() ? "" : " Did you mean '" + suggestion + "'?",
                String.join(", ", choices)));
  }

  /** Whether it is a prefix, has its letters in another order, or has at most a third wrong. */
  private static boolean isNear(String typed, String choice) {
    String lower = typed.toLowerCase(Locale.ROOT);
    int edits = LevenshteinDistance.getDefaultInstance().apply(lower, choice);
    return choice.startsWith(lower)
        || edits <= Math.max(1, lower.replace("--", "").length() / 3)
        || Arrays.equals(lower.chars().sorted().toArray(), choice.chars().sorted().toArray());
  }

  /** The first choice that starts with what was typed, or else that the fewest edits reach. */
  public static String nearest(String typed, Collection<String> choices) {
    String lower = typed.toLowerCase(Locale.ROOT);
    return choices.stream()
        .min(
            Comparator.comparingInt(choice ->
                choice.startsWith(lower)
                    ? 0
                    : LevenshteinDistance.getDefaultInstance().apply(lower, choice)))
        .orElse("");
  }
}
