package projectionbench.harness.store;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import projectionbench.harness.io.AtomicFiles;
import projectionbench.harness.io.UserText;
import projectionbench.harness.model.BadInput;
import tools.jackson.core.JacksonException;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reads and writes {@code run.json}. */
final class ManifestFile {
  private static final ObjectMapper JSON =
      JsonMapper.builderWithJackson2Defaults()
          .enable(
              DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(
              SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS, SerializationFeature.INDENT_OUTPUT)
          .defaultPrettyPrinter(
              new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")))
          .changeDefaultNullHandling(_ -> JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
          .build();

  private ManifestFile() {}

  static Manifest read(Path file) {
    JsonNode tree = parseJson(file);
    int format = tree.path("format").asInt(0);
    if (format > Manifest.FORMAT) {
      throw new BadInput(
          "%s has format %s, and this release reads up to %s. Use a newer projection-bench"
              .formatted(file, format, Manifest.FORMAT));
    }
    if (format < 1) {
      throw new BadInput(file + " is damaged at key format: expected 1 to " + Manifest.FORMAT);
    }
    if (tree.path("plan") instanceof ObjectNode plan && !plan.has("searchedAxis")) {
      plan.put("searchedAxis", searchedAxis(plan, tree.path("command").asString("")));
    }
    if (tree.path("learned") instanceof ObjectNode learned) {
      learned.putIfAbsent("physicalPlans", JSON.createObjectNode());
    }
    try {
      Manifest manifest = JSON.treeToValue(tree, Manifest.class);
      ManifestErrors.requireConsistent(file, manifest.plan());
      return manifest;
    } catch (JacksonException e) {
      throw ManifestErrors.describeBindingError(file, tree, e);
    }
  }

  private static JsonNode parseJson(Path file) {
    try {
      return JSON.readTree(UserText.read(file));
    } catch (JacksonException e) {
      throw ManifestErrors.describeSyntaxError(file, e);
    }
  }

  /** Format 1 has it only in the command, where the default is the workload's first axis. */
  private static String searchedAxis(JsonNode plan, String command) {
    if (!plan.path("purpose").asString("").equals("LIMITS")) {
      return "";
    }
    Matcher option = Pattern.compile(" --axis (\\w+)").matcher(command);
    return option.find() ? option.group(1) : plan.at("/workloads/0/axes/0/name").asString("");
  }

  static void write(Path file, Manifest manifest) {
    AtomicFiles.replace(file, JSON.writeValueAsString(manifest) + "\n");
  }
}
