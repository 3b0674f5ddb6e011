package projectionbench.harness.analyse;

import org.apache.commons.lang3.StringUtils;
import projectionbench.harness.store.Facts;

/** Finds the first step whose values differ between two runs of a pipeline. */
final class StepDifference {
  private StepDifference() {}

  /**
   * Such as {@code step 3 (line 8)}, with the candidate's line. Empty if none is known to differ.
   */
  static String first(Facts baseline, Facts candidate) {
    // Each step is a word such as L8:9f3a07c1.
    String[] before = StringUtils.split(baseline.stepAnswers());
    String[] after = StringUtils.split(candidate.stepAnswers());
    for (int i = 0; i < Math.min(before.length, after.length); i++) {
      if (!StringUtils.substringAfter(before[i], ":")
          .equals(StringUtils.substringAfter(after[i], ":"))) {
        return "step %d (line %s)"
            .formatted(i + 1, StringUtils.substringBetween(after[i], "L", ":"));
      }
    }
    return "";
  }
}
