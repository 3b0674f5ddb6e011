package projectionbench.harness.watch.present;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import projectionbench.harness.present.text.Text;
import projectionbench.harness.watch.analyse.Trap;
import projectionbench.harness.watch.analyse.Trap.CapturedStep;
import projectionbench.harness.watch.store.Recording.Step;

/** A chain as a file for {@code run --pipeline}. */
record CapturedPipeline(String name, Trap.Chain chain) {
  String fileName() {
    return name + ".pipeline.yaml";
  }

  boolean exists() {
    return !chain.steps().isEmpty();
  }

  /** What the file lacks of the job's own steps. */
  List<String> gaps() {
    if (!exists()) {
      return List.of(
          "The recorder did not capture this chain's steps, so it has no pipeline file.");
    }
    List<String> gaps = new ArrayList<>();
    if (chain.layers() == 0) {
      gaps.add(
          "Only the first %s were captured.".formatted(Text.count(chain.steps().size(), "step")));
    }
    chain.steps().stream()
        .flatMap(each -> each.step().replaced().stream().map(what -> Map.entry(what, each.site())))
        .collect(
            groupingBy(Map.Entry::getKey, TreeMap::new, mapping(Map.Entry::getValue, toList())))
        .forEach((what, sites) ->
            gaps.add(
                "Not captured: %s at %s. The pipeline has a stand-in."
                    .formatted(what, FindingText.place(sites))));
    return List.copyOf(gaps);
  }

  String yaml() {
    List<String> comments = new ArrayList<>();
    comments.add(
        "Captured from "
            + FindingText.place(chain.steps().stream().map(CapturedStep::site).toList())
            + ".");
    comments.add(
        "Generated rows stand in for the frame that the chain began with, and for its plan.");
    if (chain.masked()) {
      comments.add(
          "Literals are stand-ins, except for single digits, units and formats. So are names such as masked_1.");
    }
    comments.addAll(gaps());

    DumperOptions options = new DumperOptions();
    options.setSplitLines(false);
    Map<String, Object> file = new LinkedHashMap<>();
    file.put("name", name);
    file.put("input", Map.of("schema", chain.steps().get(0).step().schema()));
    file.put(
        "steps",
        chain.steps().stream().map(CapturedStep::step).flatMap(CapturedPipeline::entries).toList());
    return comments.stream()
            .map(each -> "# " + Text.toPrintableLine(each) + "\n")
            .collect(joining())
        + new Yaml(options).dump(file);
  }

  private static Stream<Map<String, ?>> entries(Step step) {
    if (!step.drop().isEmpty()) {
      return step.drop().stream().map(name -> Map.of("drop", name));
    } else if (!step.select().isEmpty()) {
      return Stream.of(Map.of("select", step.select()));
    }
    Map<String, String> entry = new LinkedHashMap<>();
    entry.put("column", step.column());
    entry.put("field", step.field());
    entry.put("expr", step.expr());
    entry.put("rename", step.rename());
    entry.put("to", step.to());
    entry.values().removeIf(String::isEmpty);
    return entry.isEmpty() ? Stream.empty() : Stream.of(entry);
  }
}
