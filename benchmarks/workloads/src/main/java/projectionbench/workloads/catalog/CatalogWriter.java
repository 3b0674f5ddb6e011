package projectionbench.workloads.catalog;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.List;
import projectionbench.workloads.own.PlainMethods;

/**
 * Describes every benchmark in {@code catalog.json} during the build. The harness reads only that,
 * so it never loads Spark and a new workload needs no registration.
 */
public final class CatalogWriter {
  private CatalogWriter() {}

  /** Takes the source folder, the classes folder and the default Spark version. */
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Sources sources = new Sources(Paths.get(args[0]));
    Path classes = Paths.get(args[1]);
    List<CatalogEntry> workloads;
    try (WorkloadClasses compiled = new WorkloadClasses(Collections.singletonList(classes))) {
      workloads = compiled.workloads(name -> !name.equals(PlainMethods.class.getName()));
    }
    for (CatalogEntry workload : workloads) {
      addComments(workload, sources);
    }
    ObjectMapper json = new ObjectMapper();
    json.writeValue(
        classes.resolve("catalog.json").toFile(),
        json.createObjectNode().put("defaultSpark", args[2]).putPOJO("workloads", workloads));
  }

  private static void addComments(CatalogEntry entry, Sources sources)
      throws ReflectiveOperationException {
    Class<?> workload = Class.forName(entry.className, false, CatalogWriter.class.getClassLoader());
    TypeDeclaration<?> source = sources.of(workload);
    entry.summary = Sources.firstSentence(source);
    entry.description = Sources.comment(source);
    for (CatalogEntry.Axis axis : entry.axes) {
      TypeDeclaration<?> owner = sources.of(workload.getField(axis.name).getDeclaringClass());
      axis.summary = Sources.firstSentence(owner.getFieldByName(axis.name).get());
    }
    for (CatalogEntry.Strategy strategy : entry.strategies) {
      TypeDeclaration<?> owner =
          sources.of(workload.getMethod(strategy.method).getDeclaringClass());
      MethodDeclaration method = owner.getMethodsBySignature(strategy.method).get(0);
      strategy.summary = Sources.firstSentence(method);
      strategy.code = sources.code(method);
    }
  }
}
