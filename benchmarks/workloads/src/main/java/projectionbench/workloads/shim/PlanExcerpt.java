package projectionbench.workloads.shim;

import java.util.regex.Pattern;

/** Shortens the text of a physical plan, so that a run can store one for every cell. */
public final class PlanExcerpt {
  private static final int LINE_LIMIT = 220;
  private static final int TOTAL_LIMIT = 1000;

  /** These count up through a JVM's life, and would make equal plans look different. */
  private static final Pattern IDS =
      Pattern.compile(",? ?\\[(plan_id=|id=#)\\d+]|#\\d+L?|\\$\\$Lambda[$/][\\w/@]+");

  /** Adaptive execution prints the plan that ran, and then the one that it started from. */
  private static final Pattern INITIAL_PLAN = Pattern.compile("\n\\+- == Initial Plan ==");

  private PlanExcerpt() {}

  /** Returns the start of each of the first lines, and says how much was left out. */
  public static String of(String plan) {
    String[] lines = INITIAL_PLAN.split(plan, 2)[0].trim().split("\n", -1);
    StringBuilder excerpt = new StringBuilder();
    int shown = 0;
    while (shown < lines.length && excerpt.length() < TOTAL_LIMIT) {
      excerpt.append(start(IDS.matcher(lines[shown++]).replaceAll(""))).append('\n');
    }
    int left = lines.length - shown;
    return left == 0
        ? excerpt.toString().trim()
        : excerpt + "... " + left + (left == 1 ? " more line" : " more lines");
  }

  private static String start(String line) {
    // The cut is between words, because the harness could not recognise half of a secret.
    int end = Math.max(line.lastIndexOf(' ', LINE_LIMIT), line.lastIndexOf(',', LINE_LIMIT) + 1);
    return line.length() <= LINE_LIMIT
        ? line
        : line.substring(0, end) + " ... " + (line.length() - end) + " more characters";
  }
}
