package projectionbench.harness.present.text;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.analyse.Side;
import projectionbench.harness.model.Method;
import projectionbench.harness.store.Machine;

/** How a result was measured, which every chart states so that it can be shared alone. */
public final class Captions {
  public static final String FORMAT_1 =
      "times leave out the plan rendering of a real action and, in a warm JVM, compiling generated code";

  private static final String SEPARATOR = " · ";

  private Captions() {}

  /** Returns the caption of a chart that shows these cells of these sides. */
  public static String of(List<Side> sides, List<Result> drawn) {
    boolean finished = sides.stream().allMatch(side -> side.run().manifest().learned().finished());
    boolean rough =
        sides.stream().allMatch(side -> side.run().plan().method().mode().hasRoughTimes());
    String warnings = rough ? "" : Findings.warnings(drawn);
    return Text.join(
        SEPARATOR,
        "projection-bench",
        "Spark " + sides.stream().map(it -> "" + it.runtime()).distinct().collect(joining(", ")),
        conditions(sides, drawn),
        finished ? "" : "unfinished run",
        warnings.isEmpty() ? "" : "warnings: " + warnings);
  }

  /** The JDK, the machine and the method. */
  public static String conditions(List<Side> sides, List<Result> drawn) {
    var workloads = drawn.stream().map(it -> it.benchCase().workload()).sorted().toList();
    Stream<String> jvms =
        sides.stream()
            .flatMap(side -> side.run().manifest().environment(side.runtime()).stream())
            .map(
                jvm -> "JDK " + jvm.jdk() + ", " + Text.number((double) jvm.heapMb()) + " MB heap");
    Stream<String> machines =
        sides.stream()
            .flatMap(side -> workloads.stream().map(side.run().manifest()::machineOf))
            .map(Machine::toString);
    String methods = distinct(sides.stream().map(side -> method(side.run().plan().method())));
    boolean whole = sides.stream().allMatch(side -> side.run().manifest().timesWholeActions());
    String how = Text.join(", ", forks(drawn), methods);
    return Text.join(
        SEPARATOR, distinct(jvms), distinct(machines), how, whole ? "" : "format 1: " + FORMAT_1);
  }

  public static String method(Method method) {
    String calls =
        switch (method.mode()) {
          case SHARED -> "warmed JVMs that cells share";
          case ISOLATED -> "a warmed JVM for each cell";
          case COLD -> "first call in a fresh JVM";
          case PROBE, STEADY -> "one call per cell, so times are rough";
        };
    return calls + ", timeout " + Text.duration((double) method.timeoutMillis());
  }

  private static String forks(List<Result> drawn) {
    var forks =
        drawn.stream()
            .filter(Result::ok)
            .mapToInt(result -> result.measured().forks().size())
            .summaryStatistics();
    if (forks.getCount() == 0) {
      return "";
    }
    String least = forks.getMin() == forks.getMax() ? "" : forks.getMin() + " to ";
    return least + Text.count(forks.getMax(), "fork") + " per cell";
  }

  /** The sentence about whiskers, if the cells have any. */
  public static String whiskers(List<Result> drawn) {
    return drawn.stream().anyMatch(each -> each.ok() && each.measured().time().hasInterval())
        ? "Whiskers: 95% intervals."
        : "";
  }

  private static String distinct(Stream<String> texts) {
    return texts.distinct().collect(joining(" / "));
  }
}
