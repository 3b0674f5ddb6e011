package projectionbench.workloads.pipeline;

import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.measure.StepFailure;
import projectionbench.workloads.protocol.PipelineSpec;
import projectionbench.workloads.shim.ColumnDependencies;
import projectionbench.workloads.shim.Lineage;
import projectionbench.workloads.shim.NodeKind;
import projectionbench.workloads.shim.PlanFacts;
import projectionbench.workloads.steps.Names;
import projectionbench.workloads.steps.Scope;
import projectionbench.workloads.steps.Step;
import projectionbench.workloads.steps.Trait;

/**
 * A user's steps, checked and turned into {@link Step}s. Spark analyses them against empty frames
 * that hold only the columns they read, so the cost grows only linearly with the steps.
 */
public final class ResolvedSteps {
  private static final int BATCH_LIMIT = 100;

  /** A batch that holds one of these is analysed step by step, to find which step has it. */
  private static final Set<NodeKind> SPECIAL =
      EnumSet.of(
          NodeKind.WINDOW,
          NodeKind.ROW_CHANGE,
          NodeKind.RANDOM,
          NodeKind.CLOCK,
          NodeKind.AGGREGATE);

  private static final Set<NodeKind> UNSTABLE = EnumSet.of(NodeKind.RANDOM, NodeKind.CLOCK);

  /** Spark takes a UDF to be deterministic, but only running it twice can tell. */
  private static final Set<NodeKind> MAY_VARY = EnumSet.of(NodeKind.WINDOW, NodeKind.UDF);

  /** What is known about a column. */
  private static final class Known {
    final StructField field;
    final List<Known> sources = new ArrayList<>();

    /** Whether it differs on every run, because it depends on chance or the clock. */
    boolean unstable;

    /** Whether it may differ between runs, as a window's result does when its order has ties. */
    boolean mayVary;

    /** Whether the chain's result depends on it. */
    boolean used;

    final GuardAnalysis.Node node;

    Known(StructField field, GuardAnalysis.Node node) {
      this.field = field;
      this.node = node;
    }
  }

  /** A step that sets a column, parsed and waiting to be analysed. */
  private static final class Pending {
    final int index;
    final String column;
    final SqlExpression expression;
    final List<Scope.Slot<Known>> sources = new ArrayList<>();
    final List<String> reads = new ArrayList<>();
    final Set<Trait> traits = EnumSet.noneOf(Trait.class);

    Pending(int index, String column, SqlExpression expression) {
      this.index = index;
      this.column = column;
      this.expression = expression;
    }
  }

  final List<PipelineSpec.Step> written;
  private final List<Step> steps = new ArrayList<>();
  private final Names names;
  private Scope<Known> scope;
  private final Set<String> everNamed;
  private final Set<String> reused;
  private final List<Pending> batch = new ArrayList<>();
  private final GuardAnalysis guards = new GuardAnalysis();

  /** What each step that sets a column gives, by the step's index. */
  private final NavigableMap<Integer, Known> results = new TreeMap<>();

  /** The steps that do nothing, each as a sentence for the user. */
  public final List<String> notes = new ArrayList<>();

  /** Whether a step may keep or make other rows on each run. */
  public boolean rowsMayVary;

  /** The steps whose result may depend on an order of rows that Spark does not promise. */
  final Set<Integer> orderSensitive = new HashSet<>();

  /** The unstable columns among those that each step gives. */
  final Map<Integer, Set<String>> unstableAfter = new HashMap<>();

  /** The sort that decides the order of the rows so far, if there is one. */
  private OptionalInt sortedBy = OptionalInt.empty();

  /** Throws {@link StepFailure} at the first step that Spark rejects. */
  public ResolvedSteps(Dataset<Row> input, List<PipelineSpec.Step> written) {
    this.written = written;
    names = Names.of(input);
    scope = new Scope<>(names);
    for (StructField field : input.schema().fields()) {
      scope.set(field.name(), () -> new Known(field, new GuardAnalysis.Node()));
    }
    everNamed = names.setOf(Arrays.asList(input.columns()));
    reused = names.setOf(Collections.emptyList());
    for (PipelineSpec.Step step : written) {
      String name = step.column != null ? step.column : step.to;
      if (name != null && !everNamed.add(name)) {
        reused.add(name);
      }
    }
    for (int i = 0; i < written.size(); i++) {
      add(i, written.get(i));
    }
    analyseBatch();
    markUsed();
    guards.findGuards(getNodes(scope.all())).forEach((i, guard) -> steps.get(i).guard = guard);
  }

  private static List<GuardAnalysis.Node> getNodes(Collection<Scope.Slot<Known>> columns) {
    return columns.stream().map(slot -> slot.content.node).collect(Collectors.toList());
  }

  public List<Step> steps() {
    return steps;
  }

  /** Such as {@code step 2 (line 6)}. */
  String place(int index) {
    return "step " + (index + 1) + " (line " + written.get(index).line + ")";
  }

  /** What the reference computes. Spark skips a value that nothing uses, so that one is a null. */
  Column value(int index) {
    Known known = Objects.requireNonNull(results.get(index));
    return known.used ? expr(written.get(index).expr) : lit(null).cast(known.field.dataType());
  }

  /** Whether the step sets a column whose values the result depends on. */
  boolean isUsed(int index) {
    return results.containsKey(index) && results.get(index).used;
  }

  /** Whether the step's own column is still there at the end. */
  boolean isOutput(int index) {
    return scope.all().stream().anyMatch(slot -> slot.content == results.get(index));
  }

  private void markUsed() {
    scope.all().forEach(slot -> slot.content.used = true);
    results
        .descendingMap()
        .forEach((index, known) -> {
          known.used |= steps.get(index).is(Trait.GENERATOR);
          known.sources.forEach(source -> source.used |= known.used);
        });
  }

  /** Output columns that differ on every run, because they depend on chance or the clock. */
  Set<String> unstableColumns() {
    return columns(slot -> slot.content.unstable);
  }

  /** The other output columns that may differ between runs, in order. */
  Set<String> columnsThatMayVary() {
    Set<String> unstable = unstableColumns();
    return columns(slot -> slot.content.mayVary && !unstable.contains(slot.name));
  }

  private Set<String> columns(Predicate<Scope.Slot<Known>> test) {
    return scope.all().stream()
        .filter(test)
        .map(slot -> slot.name)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private void add(int index, PipelineSpec.Step step) {
    if (step.column != null && step.field == null) {
      enqueue(new Pending(index, step.column, parse(index, Objects.requireNonNull(step.expr))));
      return;
    }
    analyseBatch();
    String column = step.rename != null ? step.rename : step.drop;
    if (column == null) {
      addCall(index, step);
      return;
    }
    if (scope.named(column).isEmpty()) {
      notes.add(
          String.format(
              "%s: there is no column %s to %s, so Spark does nothing",
              place(index), Names.quoted(column), step.to != null ? "rename" : "drop"));
    }
    if (step.to != null) {
      scope.rename(column, step.to);
      steps.add(Step.rename(column, step.to));
    } else {
      scope.drop(column);
      steps.add(Step.drop(column));
    }
  }

  /** Adds a step that takes the whole frame, such as a filter. */
  private void addCall(int index, PipelineSpec.Step step) {
    Dataset<Row> input = emptyFrame(scope.all());
    Dataset<Row> after;
    try {
      FrameCalls.check(step);
      after = FrameCalls.of(step).action.apply(input);
    } catch (Refusal unsupported) {
      throw unsupported;
    } catch (Exception e) {
      throw StepFailure.rejected(place(index), e);
    }
    Set<NodeKind> kinds = PlanFacts.kinds(after);
    Set<String> unstable = names.setOf(unstableColumns());
    Set<String> mayVary = names.setOf(columnsThatMayVary());
    boolean readsVaryingValues =
        !unstable.isEmpty()
            || !mayVary.isEmpty()
            || kinds.contains(NodeKind.RANDOM)
            || kinds.contains(NodeKind.UDF);
    boolean combinesRows = step.sql != null || kinds.contains(NodeKind.AGGREGATE);
    boolean allMayVary =
        combinesRows || (kinds.contains(NodeKind.ROW_CHANGE) && readsVaryingValues);
    rowsMayVary |= allMayVary;
    if (combinesRows || kinds.contains(NodeKind.WINDOW)) {
      dependsOnOrder(index);
    }
    if (step.sort != null) {
      sortedBy = OptionalInt.of(index);
    }
    Lineage.addDependents(after, unstable, UNSTABLE);
    Lineage.addDependents(after, mayVary, MAY_VARY);
    unstableAfter.put(index, unstable);

    Scope<Known> before = scope;
    before.all().forEach(slot -> slot.content.used = true);
    ColumnDependencies dependencies = new ColumnDependencies(input, after);
    List<GuardAnalysis.Node> inputNodes = getNodes(before.all());
    guards.addOperators(index, dependencies, inputNodes);
    Iterator<ColumnDependencies.Usage> usages = dependencies.outputs.iterator();
    scope = new Scope<>(names);
    for (StructField field : after.schema().fields()) {
      Known known = new Known(field, guards.addValue(index, usages.next(), inputNodes));
      known.unstable = unstable.contains(field.name());
      known.mayVary = allMayVary || mayVary.contains(field.name());
      scope.add(field.name(), known);
      if (before.named(field.name()).isEmpty() && !everNamed.add(field.name())) {
        reused.add(field.name());
      }
    }
    Step.Kind kind = step.field != null ? Step.Kind.FIELD : Step.Kind.OTHER;
    steps.add(Step.calling(kind, () -> FrameCalls.of(step), Arrays.asList(after.columns())));
  }

  /** A query after a sort may rely on it, as LIMIT does, so only the sort's ties can vary. */
  private void dependsOnOrder(int index) {
    orderSensitive.add(written.get(index).sql != null ? sortedBy.orElse(index) : index);
    sortedBy = OptionalInt.empty();
  }

  private SqlExpression parse(int index, String text) {
    try {
      return new SqlExpression(text, names);
    } catch (Exception e) {
      analyseBatch();
      throw StepFailure.rejected(place(index), e);
    }
  }

  private void enqueue(Pending step) {
    List<String> mentioned = step.expression.mentioned();
    Set<String> needed = names.setOf(mentioned);
    if (mentioned.stream().anyMatch(name -> scope.named(name).isEmpty())
        || batch.size() == BATCH_LIMIT
        || batch.stream().anyMatch(earlier -> needed.contains(earlier.column))) {
      analyseBatch();
    }
    // A word such as `user` is a function until a column has that name, so the step must not move.
    boolean changesMeaning =
        mentioned.stream()
            .anyMatch(name -> scope.named(name).isEmpty() && everNamed.contains(name));
    // In a subscript, Spark 3.5 can take a name for an alias of the same select, not its input.
    boolean mayMeetAlias = step.expression.subscripts.stream().anyMatch(reused::contains);
    if (step.expression.opaque || changesMeaning || mayMeetAlias) {
      analyseBatch();
      batch.add(step);
      step.traits.add(Trait.OPAQUE);
      step.sources.addAll(scope.all());
      analyseBatch();
    } else {
      batch.add(step);
      mentioned.stream().filter(name -> !scope.named(name).isEmpty()).forEach(step.reads::add);
      needed.forEach(name -> step.sources.addAll(scope.named(name)));
    }
  }

  private void analyseBatch() {
    if (!batch.isEmpty()) {
      analyse(batch);
      batch.clear();
    }
  }

  /**
   * Independent steps share one analysis. If it fails or finds a special node, each gets its own.
   */
  private void analyse(List<Pending> together) {
    Pending first = together.get(0);
    Set<Scope.Slot<Known>> sources = new LinkedHashSet<>();
    together.forEach(step -> sources.addAll(step.sources));
    Dataset<Row> input = emptyFrame(sources);
    Dataset<Row> frame = null;
    try {
      frame = select(input, together);
    } catch (Exception e) {
      if (together.size() == 1) {
        throw StepFailure.rejected(place(first.index), errorWithAllColumns(first, e));
      }
    }
    Set<NodeKind> kinds = frame == null ? SPECIAL : PlanFacts.kinds(frame);
    if (frame == null || (together.size() > 1 && !Collections.disjoint(kinds, SPECIAL))) {
      together.forEach(step -> analyse(Collections.singletonList(step)));
      return;
    } else if (kinds.contains(NodeKind.AGGREGATE)) {
      throw StepFailure.rejected(
          place(first.index),
          new IllegalArgumentException(
              "an aggregate needs a window: add OVER (...), or use a sql step"));
    }
    ColumnDependencies dependencies = new ColumnDependencies(input, frame);
    List<GuardAnalysis.Node> inputNodes = getNodes(sources);
    guards.addOperators(first.index, dependencies, inputNodes);
    for (int i = 0; i < together.size(); i++) {
      Pending step = together.get(i);
      GuardAnalysis.Node node =
          guards.addValue(step.index, dependencies.outputs.get(i), inputNodes);
      accept(step, new Known(frame.schema().fields()[i], node), kinds);
    }
  }

  /** Analyses the step again with every column, so that Spark can suggest the right name. */
  private Exception errorWithAllColumns(Pending step, Exception narrow) {
    try {
      select(emptyFrame(scope.all()), Collections.singletonList(step));
      return narrow;
    } catch (Exception wide) {
      return wide;
    }
  }

  private static Dataset<Row> select(Dataset<Row> input, List<Pending> steps) {
    return input.select(
        steps.stream()
            .map(step -> expr(step.expression.text).as("step " + step.index))
            .toArray(Column[]::new));
  }

  private static Dataset<Row> emptyFrame(Collection<Scope.Slot<Known>> sources) {
    List<StructField> fields = new ArrayList<>();
    for (Scope.Slot<Known> source : sources) {
      StructField field = source.content.field;
      fields.add(
          new StructField(source.name, field.dataType(), field.nullable(), field.metadata()));
    }
    return Sessions.get()
        .createDataFrame(
            Collections.<Row>emptyList(), new StructType(fields.toArray(new StructField[0])));
  }

  private void accept(Pending step, Known known, Set<NodeKind> kinds) {
    if (kinds.contains(NodeKind.WINDOW)) {
      step.traits.add(Trait.WINDOW);
      dependsOnOrder(step.index);
    }
    if (kinds.contains(NodeKind.ROW_CHANGE)) {
      step.traits.add(Trait.GENERATOR);
      rowsMayVary = true;
    }
    if (kinds.contains(NodeKind.RANDOM)) {
      step.traits.add(Trait.RANDOM);
    }
    known.unstable = !Collections.disjoint(kinds, UNSTABLE);
    known.mayVary = !Collections.disjoint(kinds, MAY_VARY);
    for (Scope.Slot<Known> source : step.sources) {
      known.sources.add(source.content);
      known.unstable |= source.content.unstable;
      known.mayVary |= source.content.mayVary;
    }
    results.put(step.index, known);
    if (known.unstable) {
      unstableAfter.put(step.index, Collections.singleton(step.column));
    }
    scope.set(step.column, () -> known);
    steps.add(
        Step.set(step.column, step.expression.formula(step.reads, step.traits, step.index + 1)));
  }
}
