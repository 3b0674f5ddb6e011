package projectionbench.harness.present.page;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.present.chart.ChartFolder;
import projectionbench.harness.present.chart.RatioCharts;
import projectionbench.harness.present.text.ComparisonTables;
import projectionbench.harness.present.text.Conclusion;
import projectionbench.harness.present.text.Table;

/** A comparison as a page and summary.md show it. */
public record ComparisonView(
    String title,
    String counts,
    List<String> warning,
    List<String> conclusion,
    boolean regressed,
    boolean open,
    List<String> notes,
    List<Table> tables,
    List<ChartFolder.Drawn> charts) {
  private static final int ROWS_ON_A_PAGE = 45;
  private static final int ROWS_IN_A_SUMMARY = 12;

  /** Comparisons with a regression come first. A page has charts, and a summary has none. */
  public static List<ComparisonView> of(List<Comparison> all, @Nullable ChartFolder charts) {
    int rows = charts == null ? ROWS_IN_A_SUMMARY : ROWS_ON_A_PAGE;
    return all.stream()
        .map(each ->
            new ComparisonView(
                ComparisonTables.title(each),
                ComparisonTables.counts(each),
                Conclusion.warnOfDifferentJdks(each).stream().toList(),
                Conclusion.of(each),
                each.changes().stream().anyMatch(change -> change.verdict().isRegression()),
                all.size() == 1,
                ComparisonTables.notes(each),
                ComparisonTables.of(each, rows),
                charts == null ? List.of() : charts.draw(RatioCharts.of(each))))
        .sorted(Comparator.comparing(view -> !view.regressed))
        .toList();
  }
}
