package projectionbench.workloads.strategies;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import projectionbench.ProjectionChain;
import projectionbench.Projections;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.steps.Call;
import projectionbench.workloads.steps.Guard;
import projectionbench.workloads.steps.Layers;
import projectionbench.workloads.steps.Names;
import projectionbench.workloads.steps.Projection;
import projectionbench.workloads.steps.SingleSelect;
import projectionbench.workloads.steps.Step;
import projectionbench.workloads.steps.Stretch;
import projectionbench.workloads.steps.Term;

/** Each way of applying steps, as a list of calls that can be both run and printed. */
public final class Strategies {
  private static final int STEPS_PER_CHECKPOINT = 20;
  public static final String VIEW = "steps_input";

  private Strategies() {}

  /** Spark analyses each new frame at once, and walks all the plan below it. */
  public static List<Call> withColumn(Dataset<Row> input, List<Step> steps) {
    return steps.stream().map(Strategies::asWritten).collect(Collectors.toList());
  }

  private static Call asWritten(Step step) {
    String name = step.column;
    if (!step.isPlain()) {
      return step.call();
    } else if (step.kind == Step.Kind.SET) {
      Term value = step.formula().byName();
      return new Call(df -> df.withColumn(name, value.column()), "withColumn", name, value);
    } else if (step.kind == Step.Kind.RENAME) {
      String to = step.newName();
      return new Call(df -> df.withColumnRenamed(name, to), "withColumnRenamed", name, to);
    }
    return new Call(df -> df.drop(name), "drop", name);
  }

  /** A lazy checkpoint cuts the plan just as well, and leaves the work to one job at the end. */
  public static List<Call> checkpoint(Dataset<Row> input, List<Step> steps) {
    Sessions.require(2, 3, "localCheckpoint");
    // A checkpoint evaluates every column for every row.
    int lastCheckpointIndex = (steps.size() - 1) / STEPS_PER_CHECKPOINT * STEPS_PER_CHECKPOINT;
    refuseGuardedStep(steps.subList(0, lastCheckpointIndex), guard -> guard != Guard.NONE);
    List<Call> calls = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      if (i > 0 && i % STEPS_PER_CHECKPOINT == 0) {
        calls.add(new Call(df -> df.localCheckpoint(false), "localCheckpoint", false));
      }
      calls.add(asWritten(steps.get(i)));
    }
    return calls;
  }

  public static List<Call> select(Dataset<Row> input, List<Step> steps) {
    return mergeSteps(input, steps, each -> oneSelect(SingleSelect.inlined(each)));
  }

  public static List<Call> lateralAlias(Dataset<Row> input, List<Step> steps) {
    return mergeSteps(input, steps, each -> oneSelect(SingleSelect.lateral(each)));
  }

  /** Replaces each run of plain steps with a call that computes several in one projection. */
  private static List<Call> mergeSteps(
      Dataset<Row> input, List<Step> steps, Function<Stretch, Call> merge) {
    List<Call> calls = Stretch.rewrite(input, steps, Step::isPlain, merge);
    refuseGuardedStep(steps, guard -> guard == Guard.PLAN_DEPENDENT);
    return calls;
  }

  private static void refuseGuardedStep(List<Step> steps, Predicate<Guard> isLost) {
    for (int i = 0; i < steps.size(); i++) {
      if (isLost.test(steps.get(i).guard)) {
        throw Refusal.unsupported(
            "step " + (i + 1) + " can throw, and might be evaluated for rows that the chain skips");
      }
    }
  }

  private static Call oneSelect(Projection select) {
    return new Call(df -> df.select(select.columns()), "select", select);
  }

  public static List<Call> layered(Dataset<Row> input, List<Step> steps) {
    Sessions.require(3, 0, "the library");
    return Stretch.rewrite(
        input,
        steps,
        step -> step.kind != Step.Kind.OTHER,
        stretch -> {
          List<Call> calls = withColumn(input, stretch.steps);
          return new Call(df -> onLibrary(df, calls), "library", calls.toArray());
        });
  }

  private static Dataset<Row> onLibrary(Dataset<Row> frame, List<Call> calls) {
    ProjectionChain chain = Projections.from(frame);
    for (Call call : calls) {
      String name = (String) call.arguments.get(0);
      if (call.method.equals("withColumn")) {
        chain = chain.withColumn(name, ((Term) call.arguments.get(1)).column());
      } else if (call.method.equals("withColumnRenamed")) {
        chain = chain.withColumnRenamed(name, (String) call.arguments.get(1));
      } else {
        chain = chain.drop(name);
      }
    }
    return chain.toDF();
  }

  public static List<Call> withColumns(Dataset<Row> input, List<Step> steps) {
    Sessions.require(3, 3, "withColumns");
    return mergeSteps(
        input,
        steps,
        stretch -> {
          List<Projection> layers = Layers.of(stretch);
          return new Call(df -> mapPerLayer(df, layers), "withColumns", layers.toArray());
        });
  }

  private static Dataset<Row> mapPerLayer(Dataset<Row> frame, List<Projection> layers) {
    for (Projection layer : layers) {
      if (!Names.of(frame).areDistinct(layer.names())) {
        throw Refusal.unsupported("a map cannot hold two columns that share a name");
      }
      Map<String, Column> changes = new HashMap<>();
      layer.changes().forEach(entry -> changes.put(entry.name, entry.term.column()));
      if (!changes.isEmpty()) {
        frame = frame.withColumns(changes);
      }
      // withColumns drops nothing, and loses the order of any Java map.
      if (layer.exact && !layer.names().equals(Arrays.asList(frame.columns()))) {
        frame = frame.select(layer.names().stream().map(Names::column).toArray(Column[]::new));
      }
    }
    return frame;
  }

  public static List<Call> sql(Dataset<Row> input, List<Step> steps) {
    return mergeSteps(
        input,
        steps,
        stretch -> {
          List<Projection> layers = Layers.of(stretch);
          return new Call(df -> subqueryPerLayer(df, layers), "sql", layers.toArray());
        });
  }

  private static Dataset<Row> subqueryPerLayer(Dataset<Row> frame, List<Projection> layers) {
    StringBuilder text = new StringBuilder();
    for (int i = layers.size() - 1; i >= 0; i--) {
      text.append("SELECT ").append(layers.get(i).sql()).append(i > 0 ? "\nFROM (" : "\nFROM ");
    }
    text.append(VIEW);
    for (int i = 1; i < layers.size(); i++) {
      text.append(") layer").append(i);
    }
    frame.createOrReplaceTempView(VIEW);
    return frame.sparkSession().sql(text.toString());
  }
}
