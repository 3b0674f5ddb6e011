package projectionbench.workloads.shim;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.commons.lang3.reflect.MethodUtils;

/**
 * Reaches Scala members whose signatures differ between Spark and Scala versions. It keeps to
 * commons-lang3 3.5, which Spark 2.2 ships.
 */
public final class Reflect {
  private Reflect() {}

  /** Calls the public method of that name that accepts these arguments. */
  static Object call(Object target, String name, Object... arguments) {
    return unchecked(() -> MethodUtils.invokeMethod(target, name, arguments));
  }

  /** Does not search for the best overload, so it is cheap enough for a timed call. */
  static Object callPrivate(Object target, String name, Object... arguments) {
    return unchecked(
        () -> named(target.getClass().getDeclaredMethods(), name).invoke(target, arguments));
  }

  static Object create(String className, Object... arguments) {
    return unchecked(() -> ConstructorUtils.invokeConstructor(Class.forName(className), arguments));
  }

  static boolean has(Object target, String name) {
    return Arrays.stream(target.getClass().getMethods()).anyMatch(it -> it.getName().equals(name));
  }

  /** Reads a private field. */
  static Object field(Object target, String name) {
    return unchecked(() -> named(target.getClass().getDeclaredFields(), name).get(target));
  }

  /** A Scala {@code object}. */
  static Object module(String className) {
    return unchecked(() -> Class.forName(className + "$").getField("MODULE$").get(null));
  }

  /** The elements of a Scala collection. */
  public static List<Object> elements(Object collection) {
    List<Object> elements = new ArrayList<>();
    scala.collection.Iterator<?> each = ((scala.collection.Iterable<?>) collection).iterator();
    while (each.hasNext()) {
      elements.add(each.next());
    }
    return elements;
  }

  /** Scala may prefix a private member's name with that of its class. */
  private static <T extends AccessibleObject & Member> T named(T[] members, String name) {
    String prefixed = "$$" + name;
    for (T member : members) {
      if (member.getName().equals(name) || member.getName().endsWith(prefixed)) {
        member.setAccessible(true);
        return member;
      }
    }
    throw new NoSuchMethodError(members[0].getDeclaringClass().getName() + "." + name);
  }

  /** Throws what a direct call would: the method's own exception, or a linkage error. */
  private static Object unchecked(Callable<Object> access) {
    try {
      return access.call();
    } catch (InvocationTargetException e) {
      return ExceptionUtils.rethrow(e.getCause());
    } catch (Exception e) {
      String member = String.valueOf(e.getMessage()).replaceFirst("^No such.*?: ", "");
      throw (Error) new NoSuchMethodError(member).initCause(e);
    }
  }
}
