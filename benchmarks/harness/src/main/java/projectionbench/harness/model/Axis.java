package projectionbench.harness.model;

import java.math.BigInteger;
import java.util.List;

/** A parameter of a workload: a size between two bounds, or one of some words. */
public record Axis(
    String name,
    String summary,
    int min,
    int max,
    String atMost,
    List<String> defaults,
    List<String> choices) {

  public boolean numeric() {
    return choices.isEmpty();
  }

  /** The value in its one stored spelling. */
  public String accept(String typed) {
    String value = typed.strip();
    if (!numeric()) {
      return Workload.find(name, value, choices, choice -> choice);
    }
    // 1,000 splits into 1 and 000, so a leading zero means that a thousands separator was typed.
    if (!value.matches("-?(0|[1-9][0-9_]*)")) {
      throw new BadInput(
          "%s=%s is not a size. Write a whole number from %s to %s with no separators, such as %s"
              .formatted(name, typed, min, max, BadInput.nearest(value, defaults)));
    }
    BigInteger size = new BigInteger(value.replace("_", ""));
    BigInteger nearest = size.max(BigInteger.valueOf(min)).min(BigInteger.valueOf(max));
    if (!size.equals(nearest)) {
      throw new BadInput(
          "%s=%s is outside %s to %s. The nearest valid size is %s"
              .formatted(name, typed, min, max, nearest));
    }
    return size.toString();
  }
}
