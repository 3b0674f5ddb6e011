package projectionbench.workloads.shim;

import static projectionbench.workloads.shim.Reflect.call;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ClassUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.reflect.api.Mirror;
import scala.reflect.api.TypeCreator;
import scala.reflect.api.Types;

/**
 * Registers Scala functions with the type tags that Scala's compiler would pass. Spark then casts
 * their arguments and treats nulls as it does in a Scala job.
 */
public final class ScalaFunctions {
  private ScalaFunctions() {}

  public static boolean isFunction(Object value) {
    return value instanceof UserDefinedFunction || functionType(value).isPresent();
  }

  /**
   * Returns the type of the function's result.
   *
   * @param function the owner itself, or the value of the owner's {@code member}
   */
  public static DataType register(
      SparkSession spark, String name, Object function, Object owner, @Nullable String member) {
    List<Object> arguments = new ArrayList<>();
    arguments.add(name);
    arguments.add(function);
    functionType(function).ifPresent(type -> arguments.addAll(typeTags(type, owner, member)));
    return (DataType) call(call(spark.udf(), "register", arguments.toArray()), "dataType");
  }

  private static Optional<Class<?>> functionType(Object value) {
    return ClassUtils.getAllInterfaces(value.getClass()).stream()
        .filter(type -> type.getName().matches("scala\\.Function\\d+"))
        .findFirst();
  }

  /** The tag of the result, then those of the parameters. */
  private static List<Object> typeTags(Class<?> function, Object owner, @Nullable String member) {
    Object universe = call(Reflect.module("scala.reflect.runtime.package"), "universe");
    Object mirror = call(universe, "runtimeMirror", owner.getClass().getClassLoader());
    Object type = call(call(mirror, "classSymbol", owner.getClass()), "toType");
    if (member != null) {
      Object symbol = call(type, "member", call(universe, "newTermName", member));
      type = call(call(symbol, "typeSignature"), "finalResultType");
    }
    Object base = call(type, "baseType", call(mirror, "classSymbol", function));
    List<Object> tags = new ArrayList<>();
    for (Object argument : Reflect.elements(call(base, "typeArgs"))) {
      tags.add(call(call(universe, "TypeTag"), "apply", mirror, creatorOf(argument)));
    }
    tags.add(0, tags.remove(tags.size() - 1));
    return tags;
  }

  private static TypeCreator creatorOf(Object type) {
    return new TypeCreator() {
      @Override
      @SuppressWarnings("rawtypes") // Java cannot write the bound that Scala gives this method.
      public Types.TypeApi apply(Mirror mirror) {
        return (Types.TypeApi) type;
      }
    };
  }
}
