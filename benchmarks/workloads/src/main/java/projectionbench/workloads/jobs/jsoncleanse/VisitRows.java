package projectionbench.workloads.jobs.jsoncleanse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Arrays;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;

/** The repairs of a visit as a function from row to row. */
final class VisitRows {
  private static final ObjectMapper JSON = new ObjectMapper();

  private VisitRows() {}

  static Row repaired(Row visit, int depth) throws IOException {
    Object[] fields = values(visit);
    if (Boolean.TRUE.equals(visit.getAs("keep_private"))) {
      fields[visit.fieldIndex("user")] = null;
    }
    Row technical = visit.getAs("technical");
    if (depth >= 2 && technical != null) {
      fields[visit.fieldIndex("technical")] = repairedTechnical(technical, depth);
    }
    Row source = visit.getAs("source");
    if (depth >= 5 && source != null && startsWith(source, "site", "www.")) {
      String site = source.<String>getAs("site").substring("www.".length());
      fields[visit.fieldIndex("source")] = RowFactory.create(site, source.getAs("api_version"));
    }
    return RowFactory.create(fields);
  }

  private static Row repairedTechnical(Row technical, int depth) throws IOException {
    Object[] fields = values(technical);
    if (startsWith(technical, "browser", "{")) {
      JsonNode browser = object(technical, "browser");
      fields[technical.fieldIndex("browser")] = browser.path("name").asText(null);
      fields[technical.fieldIndex("lang")] = browser.path("language").asText(null);
    }
    Row device = technical.getAs("device");
    if (depth >= 3 && device != null && startsWith(device, "type", "{")) {
      String type = object(device, "type").path("name").asText(null);
      fields[technical.fieldIndex("device")] = RowFactory.create(type, device.getAs("version"));
    }
    if (depth >= 4 && startsWith(technical, "network", "{")) {
      JsonNode network = object(technical, "network");
      fields[technical.fieldIndex("network")] = network.path("long_name").asText(null);
    }
    return RowFactory.create(fields);
  }

  private static boolean startsWith(Row row, String field, String start) {
    String text = row.getAs(field);
    return text != null && text.startsWith(start);
  }

  private static JsonNode object(Row row, String field) throws IOException {
    return JSON.readTree(row.<String>getAs(field));
  }

  private static Object[] values(Row row) {
    Object[] values = new Object[row.length()];
    Arrays.setAll(values, row::get);
    return values;
  }
}
