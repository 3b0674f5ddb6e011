package projectionbench.harness.watch.analyse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import projectionbench.harness.watch.store.Recording.Step;

/** How many selects a chain needs if no expression is to be copied into another. */
final class Layers {
  private Layers() {}

  static int count(List<Step> steps) {
    Map<String, Integer> written = new HashMap<>();
    Map<String, Integer> used = new HashMap<>();
    int layers = 1;
    for (Step step : steps) {
      if (!step.rename().isEmpty()) {
        written.put(step.to(), written.getOrDefault(step.rename(), 0));
      }
      int layer = 1;
      for (String name : step.reads()) {
        layer = Math.max(layer, written.getOrDefault(name, 0) + 1);
      }
      // A name that is used again has to wait for its last use.
      for (String name : step.writes()) {
        layer = Math.max(layer, used.getOrDefault(name, 1));
      }
      for (String name : step.reads()) {
        used.merge(name, layer, Math::max);
      }
      for (String name : step.writes()) {
        written.put(name, layer);
      }
      layers = Math.max(layers, layer);
    }
    return layers;
  }
}
