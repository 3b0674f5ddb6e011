package projectionbench.harness.watch.present;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import projectionbench.harness.present.text.Text;
import projectionbench.harness.watch.analyse.Finding;
import projectionbench.harness.watch.analyse.Trap;
import projectionbench.harness.watch.store.Site;

/**
 * A finding in words.
 *
 * @param workload the workload that measures this trap, if one does
 */
record FindingText(String place, String problem, String fix, String saving, String workload) {
  private static final int LINES_LISTED = 4;

  static FindingText of(Finding finding) {
    String time = Text.duration(finding.millis());
    return switch (finding.trap()) {
      case Trap.Chain chain ->
          of(finding, chain(chain, finding, time), chainFix(chain, finding), "add-columns");
      case Trap.UnionLoop loop ->
          of(
              finding,
              "A loop unites %s one at a time, and analysing them again and again took %s."
                  .formatted(Text.count(loop.frames(), "frame"), time),
              "If the rows are on the driver, collect them and call createDataFrame once. Otherwise"
                  + " keep the frames in a list and unite them in pairs, then those in pairs, and so on.",
              "enrich-rows");
      case Trap.StructOverwrites overwrites ->
          of(
              finding,
              "Struct columns are overwritten %s in a row. That and optimizing the result took %s."
                  .formatted(Text.count(overwrites.count(), "time"), time),
              "Build each new struct once, with all its changed fields in one struct(...).",
              "json-cleanse");
      case Trap.SlowPivot pivot ->
          of(
              finding,
              "This pivot tests every row against each of its %s. The actions on it took %s."
                  .formatted(Text.count(pivot.columns(), "column"), time),
              "Use the library's pivot: "
                  + (isPython(finding) ? "projectionbench" : "Projections")
                  + ".pivot(frame, groups, key, values, aggregates).",
              "pivot");
      case Trap.CopiedFunction copied ->
          of(
              finding,
              "The optimizer turned %s of %s into %s, in an action that took %s."
                  .formatted(
                      Text.count(copied.written(), "call"),
                      copied.function(),
                      Text.number(copied.planned()),
                      time),
              "Keep the optimizer from copying it: mark a UDF asNondeterministic(), or cache() the"
                  + " frame that has the call's result before you filter it or read its fields.",
              "json-cleanse");
      case Trap.RepeatedExpressions repeated ->
          of(
              finding,
              "The plan has %s, of which only %s differ, in an action that took %s."
                  .formatted(
                      Text.count(repeated.expressions(), "expression"),
                      Text.number(repeated.distinct()),
                      time),
              "Give each repeated expression a column in one select, and read it by name in the next.",
              "add-columns");
      case Trap.CodeFallback _ ->
          of(
              finding,
              "Whole-stage code failed to compile, so Spark fell back to slower operators, in an action"
                  + " that took %s.".formatted(time),
              "Make the largest expression smaller: replace a long chain of when with a map or a join,"
                  + " and a chain of withField with one struct(...).",
              "json-cleanse");
      case Trap.Loop loop ->
          of(
              finding,
              "This line was planned %s, which took %s."
                  .formatted(Text.count(loop.calls(), "time"), time),
              loop.runsActions()
                  ? "Compute what the loop needs in one action, such as one agg with an entry for each pass."
                  : "Do the loop's work in fewer calls. If each pass builds on the last, cut the plan"
                      + " now and then with localCheckpoint().",
              "");
      case Trap.LibraryLoop loop ->
          of(
              finding,
              "The library analysed %s, each apart from the plan below it, which took %s."
                  .formatted(Text.count(loop.calls(), "step"), time),
              "Make fewer calls: add columns that do not read each other with one withColumns.",
              "add-columns");
      case Trap.Unexplained _ ->
          of(
              finding,
              "Planning this line took %s, and no known trap matches.".formatted(time),
              "Look at the plan of its frame with explain(true).",
              "");
    };
  }

  /** Such as {@code job.py:12, 14} or {@code job.py:12 to 40}. */
  static String place(List<Site> sites) {
    return sites.stream()
        .collect(
            groupingBy(
                Site::file, LinkedHashMap::new, mapping(Site::line, toCollection(TreeSet::new))))
        .entrySet()
        .stream()
        .map(file ->
            file.getKey().isEmpty() ? "(no line)" : file.getKey() + ":" + lines(file.getValue()))
        .collect(joining(" and "));
  }

  private static String lines(SortedSet<Integer> lines) {
    return lines.size() > LINES_LISTED
        ? lines.first() + " to " + lines.last()
        : StringUtils.join(lines, ", ");
  }

  private static FindingText of(Finding finding, String problem, String fix, String workload) {
    String saving =
        finding.saving().isPresent()
            ? "Estimated saving: about %s.".formatted(Text.duration(finding.saving().getAsDouble()))
            : "Estimated saving: part of that %s. The record cannot say how much."
                .formatted(Text.duration(finding.millis()));
    return new FindingText(place(finding.sites()), problem, fix, saving, workload);
  }

  private static String chain(Trap.Chain chain, Finding finding, String time) {
    String operations =
        finding.sites().stream().map(Site::operation).distinct().collect(joining(", "));
    return "%s of %s (%s) took %s, because each call analyses the whole plan again."
        .formatted(
            chain.times() == 1 ? "A chain" : Text.count(chain.times(), "chain"),
            Text.count(chain.calls(), "call"),
            operations,
            time);
  }

  private static String chainFix(Trap.Chain chain, Finding finding) {
    Set<String> operations = finding.sites().stream().map(Site::operation).collect(toSet());
    boolean onlySets = operations.equals(Set.of("withColumn"));
    if (2 * chain.layers() > chain.calls()) {
      return "Most steps read the one before, so few can be merged. Write the result as one"
          + " expression if you can, such as one when(...).when(...) in place of many overwrites.";
    } else if (onlySets && chain.layers() == 1) {
      return "No step reads another's column, so collect the columns in a map and call withColumns once.";
    } else if (chain.layers() > 0
        && (chain.hasWindows() || !Trap.Chain.LIBRARY_CALLS.containsAll(operations))) {
      // One call for each layer also lets windows over the same keys share a sort.
      return "Add each layer of columns that do not read each other with one %s. This chain has %s."
          .formatted(onlySets ? "withColumns" : "select", Text.count(chain.layers(), "layer"));
    }
    return "Make the calls on the library's chain: start with %s(frame), and end with toDF()."
        .formatted(isPython(finding) ? "projectionbench.chain" : "Projections.from");
  }

  private static boolean isPython(Finding finding) {
    return !finding.sites().get(0).file().matches(".*\\.(java|scala|kt)|<console>");
  }
}
