package projectionbench.workloads.jobs.jsoncleanse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The form of a web visit, and the check that a line of JSON has it. */
final class Visits {
  static final StructType USER = texts("ip").add("latitude", "double").add("longitude", "double");

  /** Where an object arrives in place of a string, Spark keeps the object's JSON as the string. */
  static final StructType SCHEMA =
      texts("visit_id", "user_id", "event_time")
          .add("page", texts("current", "previous"))
          .add("source", texts("site", "api_version"))
          .add("user", USER)
          .add(
              "technical",
              texts("browser", "os", "lang", "network").add("device", texts("type", "version")))
          .add("keep_private", "boolean");

  private static final List<String> TEXT_OR_OBJECT =
      Arrays.asList("technical.browser", "technical.network", "technical.device.type");
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

  private Visits() {}

  private static StructType texts(String... names) {
    StructType struct = new StructType();
    for (String name : names) {
      struct = struct.add(name, "string");
    }
    return struct;
  }

  /** Throws an {@link IllegalArgumentException} for a line that Spark would turn into nulls. */
  static ObjectNode parse(String line) {
    if (line.trim().startsWith("[")) {
      throw new IllegalArgumentException(
          "a JSON array; expected one visit object on each line. Convert it with jq -c '.[]'");
    }
    JsonNode visit;
    try (JsonParser parser = JSON.getFactory().createParser(line)) {
      visit = JSON.readTree(parser);
      if (parser.nextToken() != null) {
        throw new IllegalArgumentException("more than one JSON value; expected one on each line");
      }
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          "not one whole JSON object on one line: " + e.getOriginalMessage().split("[\n(]", 2)[0],
          e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (visit == null || !visit.hasNonNull("visit_id")) {
      throw new IllegalArgumentException("not a visit: expected an object with a visit_id");
    }
    checkFields(visit, SCHEMA, "");
    return (ObjectNode) visit;
  }

  private static void checkFields(JsonNode object, StructType struct, String prefix) {
    for (StructField field : struct.fields()) {
      if (object.hasNonNull(field.name())) {
        check(object.get(field.name()), field.dataType(), prefix + field.name());
      }
    }
  }

  private static void check(JsonNode value, DataType type, String path) {
    if (type instanceof StructType) {
      require(value.isObject(), path, "an object");
      checkFields(value, (StructType) type, path + ".");
    } else if (type.equals(DataTypes.DoubleType)) {
      require(value.isNumber(), path, "a number");
    } else if (type.equals(DataTypes.BooleanType)) {
      require(value.isBoolean(), path, "true or false");
    } else if (!TEXT_OR_OBJECT.contains(path)) {
      require(value.isValueNode(), path, "text");
    } else if (value.isObject()) {
      value.forEach(member -> require(member.isValueNode(), path, "an object of texts"));
    } else {
      // Once Spark has parsed it, such a text cannot be told from an object.
      boolean plain = value.isValueNode() && !value.asText().startsWith("{");
      require(plain, path, "an object, or text that does not start with '{'");
    }
  }

  private static void require(boolean condition, String path, String expected) {
    if (!condition) {
      throw new IllegalArgumentException(path + " must be " + expected);
    }
  }
}
