package projectionbench.harness.present.text;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import projectionbench.harness.analyse.Change;

/** Abbreviates lists of cells for a sentence. */
final class CellLists {
  private static final int MAX_NAMED_COUNT = 3;

  private CellLists() {}

  /** Such as {@code prefix 5 cells: pivot/native detail.}; empty if there are no cells. */
  static String formatSentence(
      String prefix, List<Change> cells, Function<List<Change>, String> detail) {
    return cells.isEmpty()
        ? ""
        : prefix + Text.count(cells.size(), "cell") + ": " + listByStrategy(cells, detail) + ".";
  }

  static String formatSentence(String prefix, List<Change> cells) {
    return formatSentence(prefix, cells, _ -> "");
  }

  /** Names the first strategies in the order of {@code cells}, each with its cells' detail. */
  static String listByStrategy(List<Change> cells, Function<List<Change>, String> detail) {
    Map<String, List<Change>> byStrategy =
        cells.stream()
            .collect(
                groupingBy(
                    cell -> cell.benchCase().workload() + "/" + cell.benchCase().strategy(),
                    LinkedHashMap::new,
                    toList()));
    List<String> items = new ArrayList<>();
    byStrategy.forEach((name, own) -> items.add(Text.join(" ", name, detail.apply(own))));
    int omittedCount = items.size() - MAX_NAMED_COUNT;
    return abbreviate(items)
        + (omittedCount < 1 ? "" : omittedCount == 1 ? " strategy" : " strategies");
  }

  /** Joins the first items, and counts the others. */
  static String abbreviate(List<String> items) {
    int omittedCount = items.size() - MAX_NAMED_COUNT;
    return items.stream().limit(MAX_NAMED_COUNT).collect(joining("; "))
        + (omittedCount > 0 ? "; and " + omittedCount + " more" : "");
  }
}
