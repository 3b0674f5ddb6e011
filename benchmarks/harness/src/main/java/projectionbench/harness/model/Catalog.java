package projectionbench.harness.model;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** The workloads, as the builds of the jars on the class path described them. */
public record Catalog(String defaultSpark, List<Workload> workloads) {
  public static Catalog load() {
    List<Catalog> parts = new ArrayList<>();
    try {
      for (URL url :
          Collections.list(Catalog.class.getClassLoader().getResources("catalog.json"))) {
        try (InputStream json = url.openStream()) {
          parts.add(JsonMapper.shared().readValue(json, Catalog.class));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Catalog(
        parts.stream().map(Catalog::defaultSpark).max(String::compareTo).orElseThrow(),
        parts.stream().flatMap(part -> part.workloads().stream()).toList());
  }

  public Catalog plus(List<Workload> more) {
    return new Catalog(defaultSpark, Stream.concat(workloads.stream(), more.stream()).toList());
  }

  public Workload workload(String name) {
    return Workload.find("workload", name, workloads, Workload::name);
  }
}
