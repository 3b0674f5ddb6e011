package projectionbench.harness.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import projectionbench.harness.model.Amounts;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Catalog;
import projectionbench.harness.model.Workload;

/** A named list of sweeps, built in or from a user's YAML file. */
public record Suite(
    String name, String summary, int forks, long timeoutMillis, List<Sweep> sweeps) {
  public static final List<String> BUILT_IN = List.of("quick", "standard", "full", "check");
  public static final int MAX_FORKS = 1000;

  private static final int DEFAULT_FORKS = 3;
  private static final long DEFAULT_TIMEOUT_MILLIS = 60_000;

  public static Suite load(String nameOrFile, Catalog catalog) {
    if (BUILT_IN.contains(nameOrFile)) {
      try {
        String text = IOUtils.resourceToString("/suites/" + nameOrFile + ".yaml", UTF_8);
        return parse(YamlNode.parse(nameOrFile, text), nameOrFile, catalog);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    if (!nameOrFile.matches(".*[./\\\\].*") && !Files.exists(Path.of(nameOrFile))) {
      throw BadInput.unknown("suite", nameOrFile, BUILT_IN);
    }
    return parse(
        YamlNode.read(Path.of(nameOrFile)), FilenameUtils.getBaseName(nameOrFile), catalog);
  }

  static Suite of(String name, Sweep sweep) {
    return new Suite(name, "", DEFAULT_FORKS, DEFAULT_TIMEOUT_MILLIS, List.of(sweep));
  }

  private static Suite parse(YamlNode root, String fileName, Catalog catalog) {
    root.only("name", "summary", "forks", "timeout", "sweeps", "other-workloads");
    List<Sweep> sweeps = new ArrayList<>();
    root.get("sweeps").items().forEach(entry -> sweeps.add(sweep(entry, catalog)));
    if (root.find("other-workloads").map(node -> node.as(Suite::isTrue)).orElse(false)) {
      for (Workload workload : catalog.workloads()) {
        if (!workload.name().equals(Workload.PIPELINE)
            && sweeps.stream().noneMatch(sweep -> sweep.workload().equals(workload))) {
          sweeps.add(Sweep.defaults(workload));
        }
      }
    }
    return new Suite(
        root.find("name").map(YamlNode::text).orElse(fileName),
        root.find("summary").map(YamlNode::text).orElse(""),
        root.find("forks")
            .map(node -> node.as(typed -> Amounts.count(typed, MAX_FORKS)))
            .orElse(DEFAULT_FORKS),
        root.find("timeout").map(node -> node.as(Amounts::millis)).orElse(DEFAULT_TIMEOUT_MILLIS),
        sweeps);
  }

  private static boolean isTrue(String typed) {
    return Workload.find(
        "answer", typed.toLowerCase(Locale.ROOT), List.of(true, false), Object::toString);
  }

  private static Sweep sweep(YamlNode entry, Catalog catalog) {
    entry.only("workload", "strategies", "params");
    Sweep all = entry.get("workload").as(name -> Sweep.defaults(catalog.workload(name)));
    Workload workload = all.workload();
    Map<String, List<String>> values = new LinkedHashMap<>(all.values());
    entry
        .find("params")
        .map(YamlNode::fields)
        .orElse(Map.of())
        .forEach((name, given) -> {
          List<String> accepted = new ArrayList<>();
          for (YamlNode item : given.items()) {
            accepted.add(item.as(typed -> workload.axis(name).accept(typed)));
          }
          values.put(name, accepted);
        });
    List<Workload.Strategy> strategies =
        entry
            .find("strategies")
            .map(names -> names.items().stream().map(name -> name.as(workload::strategy)).toList())
            .orElse(all.strategies());
    return new Sweep(workload, strategies, values);
  }
}
