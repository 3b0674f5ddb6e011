package projectionbench.harness.input;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.io.Checksums;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.Workload;
import projectionbench.workloads.protocol.PipelineSpec;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What the user brought to be measured: a workload's input file or a pipeline, and jars. */
public record UserData(@Nullable Path input, @Nullable PipelineSpec pipeline, List<Path> jars) {
  public static final UserData NONE = new UserData(null, null, List.of());

  /** The file or folder whose rows must never be quoted. */
  public Optional<Path> rows() {
    return Optional.ofNullable(input)
        .or(() -> Optional.ofNullable(pipeline).map(spec -> spec.input.path).map(Path::of));
  }

  /** Whether the case runs every step, so that its code could replace the user's. */
  public boolean isWholePipeline(Case benchCase) {
    return pipeline != null && benchCase.params().size("steps") == pipeline.steps.size();
  }

  /** Refuses cases that this data does not fit. */
  void require(List<Workload> workloads, List<Case> cases) {
    if (input != null && (workloads.size() != 1 || !workloads.get(0).takesInput())) {
      throw new BadInput("--input needs one workload that reads a file. See 'list' for which do");
    }
    for (Case benchCase : cases) {
      if (pipeline != null && benchCase.params().size("steps") > pipeline.steps.size()) {
        throw new BadInput("the pipeline has only " + pipeline.steps.size() + " steps");
      }
    }
  }

  /** A jar that is rebuilt during a run would give later forks other code. */
  public void requireJarsUnchanged(Plan plan) {
    if (!jars.isEmpty() && !jarChecksum().equals(plan.inputs().get(Plan.JARS))) {
      throw new BadInput("a --jar changed during the run. Start again with another --out");
    }
  }

  private String jarChecksum() {
    return Checksums.of(jars.stream().map(Checksums::of).toList().toString());
  }

  Map<String, String> checksums() {
    Map<String, String> sums = new TreeMap<>();
    rows().ifPresent(path -> sums.put("input", Checksums.of(path)));
    if (!jars.isEmpty()) {
      sums.put(Plan.JARS, jarChecksum());
    }
    if (pipeline != null) {
      // Where the files and steps stand does not change what is measured. Stored checksums
      // depend on the order of properties, which Jackson 3's defaults would sort.
      ObjectNode content = JsonMapper.builderWithJackson2Defaults().build().valueToTree(pipeline);
      content.findParents("line").forEach(step -> ((ObjectNode) step).remove("line"));
      content.withObjectProperty("input").remove("path");
      sums.put("pipeline", Checksums.of(content.toString()));
    }
    return sums;
  }
}
