package projectionbench.recorder;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** One line of the record: a JSON object of strings, numbers, booleans and lists of them. */
final class Event {
  private final Map<String, Object> fields = new LinkedHashMap<>();

  Event(String type) {
    fields.put("type", type);
  }

  Event with(String name, Object value) {
    fields.put(name, value);
    return this;
  }

  long countCharacters() {
    return fields.toString().length();
  }

  void writeTo(JsonGenerator json) throws IOException {
    json.writeStartObject();
    for (Map.Entry<String, Object> field : fields.entrySet()) {
      json.writeFieldName(field.getKey());
      if (field.getValue() instanceof Collection) {
        json.writeStartArray();
        for (Object element : (Collection<?>) field.getValue()) {
          json.writeObject(element);
        }
        json.writeEndArray();
      } else {
        json.writeObject(field.getValue());
      }
    }
    json.writeEndObject();
    json.writeRaw('\n');
  }
}
