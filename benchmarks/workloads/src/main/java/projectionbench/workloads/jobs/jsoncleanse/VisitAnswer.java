package projectionbench.workloads.jobs.jsoncleanse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Repairs a visit in plain Java, on its JSON tree. */
final class VisitAnswer {
  private VisitAnswer() {}

  /** The line after the first {@code depth} repairs, as {@code to_json} would write it. */
  static String repaired(String line, int depth) {
    ObjectNode visit = Visits.parse(line);
    JsonNode technical = visit.path("technical");
    if (visit.path("keep_private").asBoolean()) {
      visit.remove("user");
    }
    if (depth >= 2) {
      lift(technical, "browser", "language", "lang");
      lift(technical, "browser", "name", "browser");
    }
    if (depth >= 3) {
      lift(technical.path("device"), "type", "name", "type");
    }
    if (depth >= 4) {
      lift(technical, "network", "long_name", "network");
    }
    String site = visit.path("source").path("site").asText();
    if (depth >= 5 && site.startsWith("www.")) {
      ((ObjectNode) visit.get("source")).put("site", site.substring("www.".length()));
    }
    return conformed(visit, Visits.SCHEMA).toString();
  }

  /** Where {@code parent.field} is an object, moves its {@code member} to {@code parent.target}. */
  private static void lift(JsonNode parent, String field, String member, String target) {
    if (parent.path(field).isObject()) {
      ((ObjectNode) parent).replace(target, parent.get(field).get(member));
    }
  }

  /** The schema's fields in its order and types, without the null ones. */
  private static ObjectNode conformed(JsonNode object, StructType struct) {
    ObjectNode out = JsonNodeFactory.instance.objectNode();
    for (StructField field : struct.fields()) {
      String name = field.name();
      if (!object.hasNonNull(name)) {
        continue;
      }
      JsonNode value = object.get(name);
      if (field.dataType() instanceof StructType) {
        out.replace(name, conformed(value, (StructType) field.dataType()));
      } else if (field.dataType().equals(DataTypes.DoubleType)) {
        out.put(name, value.asDouble());
      } else if (field.dataType().equals(DataTypes.BooleanType)) {
        out.put(name, value.asBoolean());
      } else {
        out.put(name, value.isObject() ? value.toString() : value.asText());
      }
    }
    return out;
  }
}
