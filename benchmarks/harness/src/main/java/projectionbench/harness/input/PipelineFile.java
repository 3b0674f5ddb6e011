package projectionbench.harness.input;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.model.Amounts;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.Catalog;
import projectionbench.harness.model.Workload;
import projectionbench.workloads.protocol.PipelineSpec;

/** Checks the form of a user's pipeline. Only Spark can tell whether its expressions resolve. */
public final class PipelineFile {
  static final int MAX_STEPS = 20_000;

  private static final int DEFAULT_ROWS = 1000;
  private static final List<String> FORMATS = List.of("csv", "tsv", "json", "parquet");
  private static final Pattern EXTENSION =
      Pattern.compile("\\.(" + String.join("|", FORMATS) + ")l?(\\.gz|\\.bz2)?$");
  private static final List<List<String>> STEP_FORMS =
      Stream.of(
              "column expr",
              "column field expr",
              "rename to",
              "drop",
              "filter",
              "sort",
              "select",
              "fillna",
              "fillna columns",
              "sql")
          .map(keys -> List.of(keys.split(" ", -1)))
          .toList();
  private static final String[] STEP_KEYS =
      STEP_FORMS.stream().flatMap(List::stream).distinct().toArray(String[]::new);

  // With a leading zero, as in a postcode, digits are text.
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(0|[1-9]\\d*|(?=\\.\\d))(\\.\\d*)?([eE][-+]?\\d{1,2})?");

  private PipelineFile() {}

  public static PipelineSpec read(Path file) {
    YamlNode root = YamlNode.read(file).only("name", "input", "udfs", "steps");
    PipelineSpec spec = new PipelineSpec();
    spec.name =
        root.find("name").map(YamlNode::text).orElse(FilenameUtils.getBaseName(file.toString()));
    spec.input = input(root.get("input"), file);
    root.find("udfs")
        .map(YamlNode::fields)
        .orElse(Map.of())
        .forEach((name, udf) -> spec.udfs.add(udf(name, udf)));
    List<YamlNode> steps = root.get("steps").items();
    if (steps.size() > MAX_STEPS) {
      throw new BadInput(file + " has " + steps.size() + " steps. The limit is " + MAX_STEPS);
    }
    steps.forEach(step -> spec.steps.add(step(step, spec.steps.size() + 1)));
    return spec;
  }

  /** Every strategy on the whole pipeline. */
  public static Suite suite(PipelineSpec spec, Catalog catalog) {
    Workload workload = catalog.workload(Workload.PIPELINE);
    Map<String, List<String>> values = new LinkedHashMap<>();
    values.put("steps", List.of(String.valueOf(spec.steps.size())));
    if (spec.input.rows != null) {
      values.put("rows", List.of(spec.input.rows.toString()));
    }
    return Suite.of(spec.name, new Sweep(workload, workload.strategies(), values));
  }

  private static PipelineSpec.Input input(YamlNode node, Path file) {
    PipelineSpec.Input input = new PipelineSpec.Input();
    input.schema = text(node, "schema");
    if (node.only("schema", "rows", "path", "format", "options").find("path").isEmpty()) {
      if (input.schema == null || node.find("format").or(() -> node.find("options")).isPresent()) {
        throw node.error("give a schema to generate rows from, or the path of a file");
      }
      input.rows =
          node.find("rows")
              .map(rows -> rows.as(typed -> Amounts.count(typed, 1_000_000_000)))
              .orElse(DEFAULT_ROWS);
      return input;
    }
    if (node.find("rows").isPresent()) {
      throw node.get("rows").error("rows is for generated input. A file is read whole");
    }
    Path data = file.toAbsolutePath().resolveSibling(filled(node.get("path"))).normalize();
    if (!Files.exists(data)) {
      throw node.get("path").error(data + " does not exist");
    }
    input.path = data.toString();
    Matcher extension = EXTENSION.matcher(input.path.toLowerCase(Locale.ROOT));
    input.format =
        node.find("format").isEmpty() && extension.find()
            ? extension.group(1)
            : node.get("format").as(PipelineFile::format);
    node.find("options")
        .map(YamlNode::fields)
        .orElse(Map.of())
        .forEach((key, value) -> input.options.put(key, value.text()));
    if (input.format.equals("tsv")) {
      input.format = "csv";
      if (input.options.keySet().stream().noneMatch(key -> key.matches("(?i)sep|delimiter"))) {
        input.options.put("sep", "\t");
      }
    }
    return input;
  }

  private static String format(String typed) {
    return Workload.find("format", typed.toLowerCase(Locale.ROOT), FORMATS, name -> name);
  }

  private static PipelineSpec.Udf udf(String name, YamlNode node) {
    if (!name.matches("[A-Za-z_]\\w*")) {
      throw node.error("a function's name may hold only letters, digits and underscores");
    }
    PipelineSpec.Udf udf = new PipelineSpec.Udf();
    udf.name = name;
    udf.className = filled(node.isMapping() ? node.only("class", "returns").get("class") : node);
    udf.returns = node.isMapping() ? text(node, "returns") : null;
    udf.line = node.line();
    return udf;
  }

  private static PipelineSpec.Step step(YamlNode node, int position) {
    Set<String> keys = node.only(STEP_KEYS).fields().keySet();
    if (STEP_FORMS.stream().noneMatch(form -> Set.copyOf(form).equals(keys))) {
      throw node.error(
          "step %d must be one of %s, and has %s"
              .formatted(
                  position,
                  STEP_FORMS.stream()
                      .map(form -> "{" + String.join(", ", form) + "}")
                      .collect(joining(", ")),
                  String.join(", ", keys)));
    }
    PipelineSpec.Step step = new PipelineSpec.Step();
    step.column = text(node, "column");
    step.field = text(node, "field");
    step.expr = text(node, "expr");
    step.rename = text(node, "rename");
    step.to = text(node, "to");
    step.drop = text(node, "drop");
    step.filter = text(node, "filter");
    step.sql = text(node, "sql");
    step.sort = texts(node, "sort");
    step.select = texts(node, "select");
    step.columns = texts(node, "columns");
    step.fillna = node.find("fillna").map(PipelineFile::fillValues).orElse(null);
    if (step.fillna instanceof Map && step.columns != null) {
      throw node.error("fillna names its columns already, so remove 'columns'");
    }
    step.line = node.line();
    return step;
  }

  private static Object fillValues(YamlNode node) {
    if (!node.isMapping()) {
      return fillValue(node);
    }
    Map<String, Object> values = new LinkedHashMap<>();
    node.fields().forEach((column, value) -> values.put(column, fillValue(value)));
    return values;
  }

  /** Spark fills only the columns of the value's type, so 0 and "0" are not the same. */
  private static Object fillValue(YamlNode node) {
    String text = node.text();
    if (node.isQuoted()) {
      return text;
    } else if (text.matches("(?i)|~|null")) {
      throw node.error(
          "fillna needs a number, true, false or a text. Quote the value if it is a text");
    } else if (text.matches("(?i)true|false")) {
      return Boolean.valueOf(text);
    } else if (!NUMBER.matcher(text).matches()) {
      return text;
    }
    boolean whole = text.matches("[-+]?\\d+") && new BigInteger(text).bitLength() < Long.SIZE;
    return whole ? (Object) Long.valueOf(text) : (Object) Double.valueOf(text);
  }

  private static @Nullable String text(YamlNode node, String key) {
    return node.find(key).map(PipelineFile::filled).orElse(null);
  }

  private static @Nullable List<String> texts(YamlNode node, String key) {
    return node.find(key)
        .map(list -> list.items().stream().map(PipelineFile::filled).toList())
        .orElse(null);
  }

  private static String filled(YamlNode node) {
    if (node.text().isBlank()) {
      throw node.error("the value is empty");
    }
    return node.text();
  }
}
