package projectionbench.harness.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Verdict;
import projectionbench.harness.model.Method;
import projectionbench.harness.model.Plan;
import projectionbench.harness.present.Terminal;

/** What a command says last of a run: the findings, and where the report is. */
final class RunSummary {
  private RunSummary() {}

  static void print(PrintWriter out, Analysis analysis, Path folder) {
    Plan plan = analysis.plan();
    if (plan.purpose() == Plan.Purpose.LIMITS) {
      out.println(Terminal.limits(analysis));
    } else if (plan.purpose() == Plan.Purpose.RUN) {
      if (plan.runtimes().size() > 1) {
        out.println(Terminal.comparison(analysis.comparisons(Verdict.DEFAULT_THRESHOLD)));
      }
      out.print(Terminal.rewrites(analysis, folder));
      if (plan.runtimes().size() == 1 || plan.method().mode() != Method.Mode.STEADY) {
        out.println(Terminal.winners(analysis));
      }
    }
    where(out, folder);
  }

  static void where(PrintWriter out, Path folder) {
    out.println("Report: " + folder.toAbsolutePath().normalize().resolve("index.html"));
  }
}
