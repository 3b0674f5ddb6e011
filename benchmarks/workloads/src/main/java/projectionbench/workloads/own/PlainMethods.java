package projectionbench.workloads.own;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import projectionbench.workloads.channel.Channel;
import projectionbench.workloads.data.Grid;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.measure.Workload;

/** The JMH benchmark that stands in for a user's plain class of methods from frame to frame. */
public class PlainMethods extends Workload {
  @Param("")
  public String className;

  /** The method to time. */
  @Param("")
  public String method;

  /** The method whose rows are the right answer. */
  @Param("")
  public String reference;

  @Param("10")
  public int columns;

  @Param("1000")
  public int rows;

  private Class<?> type;
  private @Nullable Object instance;
  private Method strategy;
  private Dataset<Row> input;

  @Override
  protected void prepare() {
    if (className.isEmpty()) {
      throw Refusal.badInput("this benchmark runs a class of your own: use run --jar FILE");
    }
    try {
      type = Class.forName(className);
      strategy = type.getMethod(method, Dataset.class);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    receiver(strategy);
    Optional<Method> own =
        Arrays.stream(type.getMethods())
            .filter(each -> each.getName().equals("input") && each.getParameterCount() > 0)
            .filter(each -> each.getParameterTypes()[0] == SparkSession.class)
            .findFirst();
    input = own.isPresent() ? held(own.get()) : Grid.input(columns, rows);
  }

  private Dataset<Row> held(Method source) {
    Object[] arguments = {Sessions.classic(), rows, columns};
    return Inputs.held(
        className + " " + rows + " " + columns,
        () -> invoke(source, Arrays.copyOf(arguments, source.getParameterCount())));
  }

  @Override
  protected void validate() {
    try {
      prepare();
      if (Channel.request().verify && !answer().fingerprint().equals(answer().fingerprint())) {
        throw Refusal.badInput(
            className
                + "."
                + reference
                + " gives different rows on each call, so no answer can be checked against it."
                + " Remove or seed what is random, and round sums of doubles");
      }
    } catch (Refusal refusal) {
      throw refusal;
    } catch (RuntimeException | LinkageError e) {
      String cause = ExceptionUtils.getRootCauseMessage(e);
      boolean otherScala = cause.matches("(?s)(ClassNotFound|NoSuchMethod).*\\bscala[./].*");
      throw Refusal.badInput(
          className
              + " throws "
              + cause
              + (otherScala ? ". Is it compiled for another Scala than this Spark's?" : ""));
    }
  }

  @Override
  protected Answer answer() {
    try {
      return Answer.of(invoke(type.getMethod(reference, Dataset.class), input));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  @Benchmark
  public Dataset<Row> call() {
    return timed(() -> invoke(strategy, input));
  }

  @SuppressWarnings("unchecked")
  private Dataset<Row> invoke(Method target, Object... arguments) {
    try {
      Object frame = target.invoke(receiver(target), arguments);
      return (Dataset<Row>) Objects.requireNonNull(frame, target.getName() + " returned null");
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Null for a static method. A Scala object keeps its instance in {@code MODULE$}. */
  private @Nullable Object receiver(Method target) {
    if (instance == null && !Modifier.isStatic(target.getModifiers())) {
      try {
        instance =
            className.endsWith("$")
                ? type.getField("MODULE$").get(null)
                : type.getConstructor().newInstance();
      } catch (NoSuchMethodException e) {
        throw Refusal.badInput(
            className + " needs static methods, or a public constructor with no parameters");
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
    return instance;
  }
}
