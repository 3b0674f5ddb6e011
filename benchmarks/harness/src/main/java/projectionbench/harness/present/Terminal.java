package projectionbench.harness.present;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.GateResult;
import projectionbench.harness.present.chart.ChartFolder;
import projectionbench.harness.present.text.AdviceText;
import projectionbench.harness.present.text.ComparisonTables;
import projectionbench.harness.present.text.Conclusion;
import projectionbench.harness.present.text.GateText;
import projectionbench.harness.present.text.PipelineAdvice;
import projectionbench.harness.present.text.ReleaseHistory;
import projectionbench.harness.present.text.RunTables;
import projectionbench.harness.present.text.Table;
import projectionbench.harness.present.text.Text;

/** What commands print when they end, in ASCII. Each text ends with a line break. */
public final class Terminal {
  private static final int FAILURES_SHOWN = 5;
  private static final int CHANGES_SHOWN = 15;
  private static final int LONGEST_FIELD = 100;
  private static final int LONGEST_DETAIL = 500;

  private Terminal() {}

  /** Which strategy to use for each workload, and what failed. */
  public static String winners(Analysis run) {
    List<Table> tables = new ArrayList<>(RunTables.winners(run));
    List<String> notes = new ArrayList<>(RunTables.cautions(run));
    if (tables.isEmpty()) {
      notes.add(0, "No cell has a time.");
    } else if (PipelineAdvice.of(run).isPresent()) {
      // A pipeline has its own recommendation, which is not always the fastest strategy.
      tables.clear();
    }
    ChartFolder.whyNoCharts().ifPresent(notes::add);
    tables.addAll(RunTables.failures(run, FAILURES_SHOWN));
    return text(tables, notes);
  }

  /** A pipeline's verdict, and the smallest change if one is worthwhile. Empty for other runs. */
  public static String rewrites(Analysis run, Path runDirectory) {
    return PipelineAdvice.of(run).map(advice -> AdviceText.of(advice, runDirectory)).orElse("");
  }

  /** What each release changed, every conclusion, and then the verdicts, regressions first. */
  public static String comparison(List<Comparison> comparisons) {
    List<String> blocks = new ArrayList<>();
    List<String> history = ReleaseHistory.of(comparisons);
    if (!history.isEmpty()) {
      blocks.add(block("What each release changed", history));
    }
    for (Comparison comparison : comparisons) {
      List<String> lines = new ArrayList<>(Conclusion.of(comparison));
      Conclusion.warnOfDifferentJdks(comparison).ifPresent(lines::addFirst);
      blocks.add(block(ComparisonTables.title(comparison), lines));
    }
    comparisons.forEach(it -> blocks.add(verdicts(it)));
    return String.join("\n", blocks);
  }

  private static String block(String title, List<String> lines) {
    return line(title) + lines.stream().map(each -> line("  " + each)).collect(joining());
  }

  private static String verdicts(Comparison comparison) {
    return line(ComparisonTables.title(comparison) + ": " + ComparisonTables.counts(comparison))
        + "\n"
        + text(ComparisonTables.of(comparison, CHANGES_SHOWN), ComparisonTables.notes(comparison));
  }

  /** What a gate decided, and on what evidence. */
  public static String gate(GateResult result) {
    return text(GateText.tables(result, CHANGES_SHOWN), List.of(GateText.outcome(result)));
  }

  /** Each strategy's largest working size, and how the next size fails. */
  public static String limits(Analysis run) {
    return text(RunTables.limits(run), RunTables.cautions(run));
  }

  /** Aligned tables, and then notes. */
  public static String text(List<Table> tables, List<String> notes) {
    return Stream.concat(
            tables.stream().map(Terminal::aligned),
            Stream.of(notes.stream().map(Terminal::line).collect(joining())))
        .filter(block -> !block.isEmpty())
        .collect(joining("\n"));
  }

  private static String aligned(Table table) {
    List<Table.Row> rows = new ArrayList<>(table.rows());
    rows.add(0, new Table.Row(table.header(), ""));
    int[] widths = new int[table.header().size()];
    Arrays.setAll(
        widths, i -> rows.stream().mapToInt(row -> field(row, i).length()).max().orElse(0));
    List<String> lines = new ArrayList<>(List.of(table.title()));
    for (Table.Row row : rows) {
      IntFunction<String> padded = i -> "  " + StringUtils.rightPad(field(row, i), widths[i]);
      lines.add(IntStream.range(0, widths.length).mapToObj(padded).collect(joining()));
      lines.add("      " + StringUtils.abbreviate(row.detail(), LONGEST_DETAIL));
    }
    lines.add("  " + table.note());
    return lines.stream().filter(it -> !it.isBlank()).map(Terminal::line).collect(joining());
  }

  private static String field(Table.Row row, int column) {
    return StringUtils.abbreviateMiddle(
        Text.toPrintableLine(row.fields().get(column)), "...", LONGEST_FIELD);
  }

  private static String line(String text) {
    return Text.toPrintableLine(text).stripTrailing() + "\n";
  }
}
