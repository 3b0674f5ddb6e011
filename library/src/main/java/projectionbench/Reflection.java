package projectionbench;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.groupingBy;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import scala.collection.immutable.VectorBuilder;

/** Calls Scala code whose signatures differ between versions of Scala or of Spark. */
final class Reflection {
  /** A class of Spark has hundreds of methods, and the chain calls several for every step. */
  private static final ClassValue<Map<String, List<Method>>> METHODS_BY_NAME =
      new ClassValue<Map<String, List<Method>>>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> type) {
          return Arrays.stream(type.getMethods()).collect(groupingBy(Method::getName));
        }
      };

  private Reflection() {}

  static Object companion(Class<?> type) {
    return call(() -> Class.forName(type.getName() + "$").getField("MODULE$").get(null));
  }

  /** A Vector is a Seq in both Scalas, and Spark may index it. */
  static Object scalaSeq(Collection<?> items) {
    VectorBuilder<Object> builder = new VectorBuilder<>();
    Method add = call(() -> VectorBuilder.class.getMethod("$plus$eq", Object.class));
    items.forEach(item -> call(() -> add.invoke(builder, item)));
    return builder.result();
  }

  static <T> List<T> list(Object scalaCollection, Class<T> type) {
    List<T> list = new ArrayList<>();
    scala.collection.Iterator<?> items =
        ((scala.collection.Iterable<?>) scalaCollection).iterator();
    while (items.hasNext()) {
      list.add(type.cast(items.next()));
    }
    return list;
  }

  /** Calls the public method of that name that takes these arguments. */
  static Object invoke(Object target, String name, Object... arguments) {
    return call(() -> findMethod(target, name, arguments).invoke(target, arguments));
  }

  /** Like {@link #invoke}, but rethrows the method's own exception, even a checked one. */
  static Object invokeUnwrapped(Object target, String name, Object... arguments) {
    return call(() -> {
      try {
        return findMethod(target, name, arguments).invoke(target, arguments);
      } catch (InvocationTargetException e) {
        throw Reflection.<RuntimeException>throwUnchecked(e.getTargetException());
      }
    });
  }

  /** Scala has no checked exceptions, so Spark's methods throw them undeclared. */
  @SuppressWarnings("unchecked")
  private static <E extends Throwable> RuntimeException throwUnchecked(Throwable thrown) throws E {
    throw (E) thrown;
  }

  private static Method findMethod(Object target, String name, Object[] arguments) {
    for (Method method : METHODS_BY_NAME.get(target.getClass()).getOrDefault(name, emptyList())) {
      if (accepts(method.getParameterTypes(), arguments)) {
        return method;
      }
    }
    throw new NoSuchMethodError(target.getClass().getName() + "." + name);
  }

  private static boolean accepts(Class<?>[] types, Object[] arguments) {
    return types.length == arguments.length
        && IntStream.range(0, types.length).allMatch(i -> types[i].isInstance(arguments[i]));
  }

  interface ReflectiveCall<T> {
    T run() throws ReflectiveOperationException;
  }

  static <T> T call(ReflectiveCall<T> call) {
    try {
      return call.run();
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      throw new IllegalStateException(e);
    }
  }
}
