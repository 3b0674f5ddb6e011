package projectionbench.workloads.pipeline;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.protocol.PipelineSpec;
import projectionbench.workloads.shim.ScalaFunctions;

/** Loads a pipeline's functions from the class path, and registers them with the session. */
public final class Udfs {
  private Udfs() {}

  /** Throws {@link Refusal#badInput} for the first that cannot be used. */
  public static void register(List<PipelineSpec.Udf> udfs) {
    for (PipelineSpec.Udf udf : udfs) {
      String place = "udf " + udf.name + " (line " + udf.line + "): ";
      try {
        register(udf);
      } catch (LinkageError e) {
        throw Refusal.badInput(
            place
                + udf.className
                + " cannot be loaded: "
                + (e.getCause() == null ? e : e.getCause())
                + ". Pass each jar that it needs with --jar, built for this Spark's Scala version"
                + " and this JDK");
      } catch (Exception e) {
        throw Refusal.badInput(place + SparkErrors.ofCauses(e));
      }
    }
  }

  private static void register(PipelineSpec.Udf udf) throws ReflectiveOperationException {
    Optional<Class<?>> type = find(udf.className);
    Optional<Object> object = scalaObject(udf.className).filter(ScalaFunctions::isFunction);
    if (object.isPresent()) {
      registerScala(udf, object.get(), null);
    } else if (type.isPresent() && isJavaUdf(type.get())) {
      // Given no type, Spark takes it from the class's type arguments.
      Sessions.get().udf().registerJava(udf.name, type.get().getName(), statedType(udf));
    } else if (type.isPresent()) {
      boolean canBeMade = ConstructorUtils.getAccessibleConstructor(type.get()) != null;
      registerScala(udf, canBeMade ? type.get().getConstructor().newInstance() : type.get(), null);
    } else {
      Object owner =
          scalaObject(StringUtils.substringBeforeLast(udf.className, "."))
              .orElseThrow(() ->
                  new IllegalArgumentException(
                      "there is no class "
                          + udf.className
                          + ". Pass the jar that holds it with --jar FILE"));
      registerScala(udf, owner, StringUtils.substringAfterLast(udf.className, "."));
    }
  }

  private static void registerScala(PipelineSpec.Udf udf, Object owner, @Nullable String member)
      throws ReflectiveOperationException {
    Object function = member == null ? owner : MethodUtils.invokeMethod(owner, member);
    if (!ScalaFunctions.isFunction(function)) {
      throw new IllegalArgumentException(
          udf.className
              + " must implement one of Spark's UDF0 to UDF22, or be a Scala function. A class"
              + " needs a public constructor with no parameters");
    } else if (!(function instanceof Serializable)) {
      throw new IllegalArgumentException(udf.className + " must be Serializable");
    }
    DataType actual = ScalaFunctions.register(Sessions.get(), udf.name, function, owner, member);
    DataType stated = statedType(udf);
    if (stated != null && !stated.catalogString().equals(actual.catalogString())) {
      throw new IllegalArgumentException(
          "the Scala function returns " + actual.catalogString() + ", not " + udf.returns);
    }
  }

  private static @Nullable DataType statedType(PipelineSpec.Udf udf) {
    return udf.returns == null
        ? null
        : StructType.fromDDL("result " + udf.returns).fields()[0].dataType();
  }

  private static boolean isJavaUdf(Class<?> type) {
    return ClassUtils.getAllInterfaces(type).stream()
        .anyMatch(each -> each.getName().startsWith("org.apache.spark.sql.api.java.UDF"));
  }

  private static Optional<Object> scalaObject(String name) throws ReflectiveOperationException {
    Optional<Class<?>> type = find(name + "$");
    return type.isPresent()
        ? Optional.of(type.get().getField("MODULE$").get(null))
        : Optional.empty();
  }

  /** A nested class may be named with a dot, as in source code. */
  private static Optional<Class<?>> find(String name) {
    try {
      return Optional.of(ClassUtils.getClass(name));
    } catch (ClassNotFoundException e) {
      return Optional.empty();
    }
  }
}
