package projectionbench.workloads.steps;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One step of a chain: it sets, renames or drops one column, or makes some other call. */
public final class Step {
  /** The first three are {@code withColumn}, {@code withColumnRenamed} and {@code drop}. */
  public enum Kind {
    SET,
    RENAME,
    DROP,
    /** A {@code withColumn} that sets a struct's field, which SQL has no function for. */
    FIELD,
    /** A call such as {@code filter}, which every strategy makes as it is. */
    OTHER
  }

  public final Kind kind;

  /** Empty unless the step {@link #isPlain}. */
  public final String column;

  private @Nullable Formula formula;
  private @Nullable String newName;
  private @Nullable Supplier<Call> call;

  /** The frame's columns after a step that is not plain. */
  List<String> columnsAfter = Collections.emptyList();

  /** Set once the later steps of a user's pipeline are known. */
  public Guard guard = Guard.NONE;

  private Step(Kind kind, String column) {
    this.kind = kind;
    this.column = column;
  }

  public static Step set(String column, Formula formula) {
    Step step = new Step(Kind.SET, column);
    step.formula = formula;
    return step;
  }

  public static Step rename(String column, String newName) {
    Step step = new Step(Kind.RENAME, column);
    step.newName = newName;
    return step;
  }

  public static Step drop(String column) {
    return new Step(Kind.DROP, column);
  }

  /** The call is made anew each time, so that parsing its expressions is always timed. */
  public static Step calling(Kind kind, Supplier<Call> call, List<String> columnsAfter) {
    Step step = new Step(kind, "");
    step.call = call;
    step.columnsAfter = columnsAfter;
    return step;
  }

  /** Whether it sets, renames or drops a whole column, so that it can be part of a select. */
  public boolean isPlain() {
    return call == null;
  }

  public Formula formula() {
    return Objects.requireNonNull(formula);
  }

  public String newName() {
    return Objects.requireNonNull(newName);
  }

  public Call call() {
    return Objects.requireNonNull(call).get();
  }

  public boolean is(Trait trait) {
    return formula != null && formula.is(trait);
  }
}
