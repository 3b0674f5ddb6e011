package projectionbench.harness.input;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import projectionbench.harness.io.UserText;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Catalog;
import projectionbench.harness.model.Workload;
import projectionbench.workloads.catalog.WorkloadClasses;
import tools.jackson.databind.json.JsonMapper;

/** Finds the workloads in the jars that were given with {@code --jar}. */
public final class UserJars {
  /** Class files that unrelated jars share: descriptors, and the stub in each of Spark's jars. */
  private static final Pattern SHARED_ENTRY =
      Pattern.compile("(.*/)?(module-info|package-info|spark/unused/UnusedStubClass)\\.class");

  private UserJars() {}

  /** Refuses a file that is not a jar, and a class in two jars, of which only the first loads. */
  public static void requireReadable(List<Path> jars) {
    Map<String, Path> jarByClass = new HashMap<>();
    for (Path jar : jars) {
      for (String className : listClassNames(jar)) {
        Path earlierJar = jarByClass.putIfAbsent(className, jar);
        if (earlierJar != null) {
          throw new BadInput(
              ("%s and %s both hold the class %s, and only the first would be loaded. To compare"
                      + " two builds, run each with its own --out, then use 'compare BEFORE AFTER'")
                  .formatted(earlierJar, jar, className));
        }
      }
    }
  }

  private static List<String> listClassNames(Path jar) {
    UserText.requireFile(jar);
    try (JarFile file = new JarFile(jar.toFile())) {
      return file.stream()
          .map(JarEntry::getName)
          .filter(name -> name.endsWith(".class") && !SHARED_ENTRY.matcher(name).matches())
          .map(name -> FilenameUtils.removeExtension(name).replace('/', '.'))
          .distinct()
          .toList();
    } catch (IOException e) {
      throw new BadInput(jar + " is not a jar: " + e.getMessage(), e);
    }
  }

  /** The user's workloads. One whose name is taken is called by its class's full name. */
  public static List<Workload> workloads(List<Path> jars, Catalog builtIn) {
    if (jars.isEmpty()) {
      return List.of();
    }
    List<Workload> found = scan(jars, builtIn);
    return found.stream()
        .map(own -> {
          long namesakes =
              Stream.concat(builtIn.workloads().stream(), found.stream())
                  .filter(other -> other.name().equals(own.name()))
                  .count();
          String className = StringUtils.stripEnd(own.className(), "$");
          return new Workload(
              namesakes == 1 ? own.name() : className,
              own.className(),
              "Your class " + className + ".",
              "Your class " + className + ". Its first strategy is the baseline.",
              own.takesInput(),
              own.axes(),
              own.strategies());
        })
        .toList();
  }

  private static List<Workload> scan(List<Path> jars, Catalog builtIn) {
    List<String> ours = builtIn.workloads().stream().map(Workload::className).toList();
    List<Path> classPath = new ArrayList<>(List.of(Jars.holding(WorkloadClasses.class.getName())));
    jars.forEach(jar -> classPath.add(jar.toAbsolutePath()));
    try (var classes = new WorkloadClasses(classPath)) {
      return Stream.concat(
              classes
                  .workloads(name -> !ours.contains(name) && !name.endsWith(".own.PlainMethods"))
                  .stream(),
              classes.plainClasses(name -> !name.startsWith("projectionbench.")).stream())
          .map(entry -> JsonMapper.shared().convertValue(entry, Workload.class))
          .toList();
    } catch (IllegalArgumentException e) {
      throw new BadInput(String.valueOf(e.getMessage()), e);
    }
  }

  /** Several must be chosen by name, since a job's jar has methods that should not be called. */
  public static Suite suite(List<Workload> found, List<String> chosen) {
    if (found.isEmpty()) {
      throw new BadInput(
          "--jar holds no workload. It needs a public class with two or more public methods that"
              + " take a DataFrame and return one, or a subclass of Workload");
    }
    if (found.size() > 1 && chosen.isEmpty()) {
      throw new BadInput(
          "--jar holds several workloads. Choose with --workload: "
              + found.stream().map(Workload::name).collect(joining(", ")));
    }
    String name = chosen.isEmpty() ? found.get(0).name() : String.join(", ", chosen);
    return Suite.of(name, Sweep.defaults(found.get(0)));
  }
}
