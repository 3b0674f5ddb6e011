package projectionbench.workloads.catalog;

import static java.util.stream.Collectors.toList;

import io.github.classgraph.AnnotationInfo;
import io.github.classgraph.ClassGraph;
import io.github.classgraph.ClassInfo;
import io.github.classgraph.FieldInfo;
import io.github.classgraph.MethodInfo;
import io.github.classgraph.ScanResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Finds workloads in compiled classes, and describes each as an entry of {@code catalog.json} with
 * empty comments. It loads no class, so the harness can use it on a user's jar without Spark.
 */
public final class WorkloadClasses implements AutoCloseable {
  private static final String API = "projectionbench.workloads.measure.";
  private static final String FRAME = "Lorg/apache/spark/sql/Dataset;";
  private static final String SESSION = "Lorg/apache/spark/sql/SparkSession;";

  private final ScanResult classes;

  public WorkloadClasses(List<Path> classPath) {
    classes =
        new ClassGraph()
            .overrideClasspath(classPath)
            .rejectPackages("org.apache", "scala")
            .enableAllInfo()
            .scan();
  }

  /** The subclasses of {@code Workload}. Throws IllegalArgumentException if one cannot be run. */
  public List<CatalogEntry> workloads(Predicate<String> className) {
    return concreteClasses(className)
        .filter(type -> type.extendsSuperclass(API + "Workload"))
        .filter(type -> !type.getPackageName().endsWith("jmh_generated"))
        .map(this::describeWorkload)
        .collect(toList());
  }

  /** The public classes with two or more methods from frame to frame, or with one and an input. */
  public List<CatalogEntry> plainClasses(Predicate<String> className) {
    return concreteClasses(className)
        .filter(type -> !type.extendsSuperclass(API + "Workload"))
        .filter(type -> frameMethods(type).size() >= (inputMethod(type) == null ? 2 : 1))
        .map(this::describePlainClass)
        .collect(toList());
  }

  private Stream<ClassInfo> concreteClasses(Predicate<String> className) {
    return classes.getAllStandardClasses().stream()
        .filter(type -> type.isPublic() && !type.isAbstract() && className.test(type.getName()));
  }

  private CatalogEntry describeWorkload(ClassInfo workload) {
    CatalogEntry entry = entry(workload);
    List<ClassInfo> lineage = new ArrayList<>(workload.getSuperclasses());
    Collections.reverse(lineage);
    lineage.add(workload);
    for (ClassInfo type : lineage) {
      for (FieldInfo field : type.getDeclaredFieldInfo()) {
        if (field.hasAnnotation(Param.class)) {
          addAxis(entry, field);
        }
      }
      for (MethodInfo method : declared(type, each -> each.hasAnnotation(Benchmark.class))) {
        addStrategy(entry, method);
      }
    }
    String first = entry.strategies.isEmpty() ? "" : entry.strategies.get(0).method;
    String stub =
        (workload.getPackageName() + ".jmh_generated.").replaceFirst("^\\.", "")
            + (workload.getSimpleName() + "_" + first + "_jmhTest");
    if (classes.getClassInfo(stub) == null) {
      throw new IllegalArgumentException(
          workload.getName()
              + " needs a @Benchmark method, and must be compiled with JMH's annotation processor,"
              + " jmh-generator-annprocess");
    }
    return entry;
  }

  private CatalogEntry describePlainClass(ClassInfo type) {
    CatalogEntry entry = entry(type);
    MethodInfo input = inputMethod(type);
    int sizes = input == null ? 2 : input.getParameterInfo().length - 1;
    if (sizes > 1) {
      addAxis(entry, "columns", 1, 100_000, "10", "50", "150").summary = "Columns of input.";
    }
    if (sizes > 0) {
      addAxis(entry, "rows", 1, 1_000_000_000, "1000").summary = "Rows of input.";
    }
    frameMethods(type).forEach(method -> addStrategy(entry, method));
    return entry;
  }

  private List<MethodInfo> frameMethods(ClassInfo type) {
    return callable(type, method -> has(method, "\\(" + FRAME + "\\)" + FRAME));
  }

  private @Nullable MethodInfo inputMethod(ClassInfo type) {
    return callable(type, method -> has(method, "\\(" + SESSION + "I{0,2}\\)" + FRAME)).stream()
        .filter(method -> method.getName().equals("input"))
        .findFirst()
        .orElse(null);
  }

  private static boolean has(MethodInfo method, String descriptor) {
    return method.getTypeDescriptorStr().matches(descriptor);
  }

  private List<MethodInfo> callable(ClassInfo type, Predicate<MethodInfo> wanted) {
    // Scala copies an object's methods to a class of static ones, in another order.
    boolean mirrorsAnObject = classes.getClassInfo(type.getName() + "$") != null;
    return declared(
        type,
        wanted
            .and(method -> method.isPublic() && !method.isSynthetic())
            .and(method -> !method.getName().contains("$"))
            .and(method -> !(mirrorsAnObject && method.isStatic())));
  }

  /** In the order of the source. */
  private static List<MethodInfo> declared(ClassInfo type, Predicate<MethodInfo> wanted) {
    return type.getDeclaredMethodInfo().stream()
        .filter(wanted)
        .sorted(Comparator.comparingInt(MethodInfo::getMinLineNum))
        .collect(toList());
  }

  private static CatalogEntry entry(ClassInfo type) {
    String simpleName = type.getName().replaceFirst("\\$$", "").replaceFirst(".*[.$]", "");
    return new CatalogEntry(
        name(type.getAnnotationInfo(API + "Named"), simpleName),
        type.getName(),
        type.hasAnnotation(API + "TakesInput"));
  }

  private static void addStrategy(CatalogEntry entry, MethodInfo method) {
    String name = name(method.getAnnotationInfo(API + "Named"), method.getName());
    entry.strategies.add(new CatalogEntry.Strategy(name, method.getName()));
  }

  private static void addAxis(CatalogEntry entry, FieldInfo field) {
    AnnotationInfo axis = field.getAnnotationInfo(API + "Axis");
    if (axis == null || !field.isPublic()) {
      throw new IllegalArgumentException(
          field.getClassName() + "." + field.getName() + " must be public and have an @Axis");
    }
    CatalogEntry.Axis added =
        addAxis(
            entry,
            field.getName(),
            (Integer) value(axis, "min"),
            (Integer) value(axis, "max"),
            words(value(field.getAnnotationInfo(Param.class), "value")));
    added.atMost = (String) value(axis, "atMost");
    added.choices = Arrays.asList(words(value(axis, "choices")));
  }

  private static CatalogEntry.Axis addAxis(
      CatalogEntry entry, String name, int min, int max, String... defaults) {
    CatalogEntry.Axis axis = new CatalogEntry.Axis(name, min, max, Arrays.asList(defaults));
    entry.axes.add(axis);
    return axis;
  }

  private static String name(@Nullable AnnotationInfo named, String javaName) {
    return named != null
        ? (String) value(named, "value")
        : javaName.replaceAll("(?<=.)(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
  }

  private static Object value(AnnotationInfo annotation, String name) {
    return annotation.getParameterValues().getValue(name);
  }

  private static String[] words(Object array) {
    return Arrays.stream((Object[]) array).map(Object::toString).toArray(String[]::new);
  }

  @Override
  public void close() {
    classes.close();
  }
}
