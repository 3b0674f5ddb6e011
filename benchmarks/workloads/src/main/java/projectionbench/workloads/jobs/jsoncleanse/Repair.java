package projectionbench.workloads.jobs.jsoncleanse;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.get_json_object;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.regexp_replace;
import static org.apache.spark.sql.functions.when;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;

/** One repair of a visit: a condition, and the fields it then sets. None reads another's result. */
final class Repair {
  final Column applies;

  /** New values by dotted path. All lie in one top-level field. */
  final Map<String, Column> fixes = new LinkedHashMap<>();

  private Repair(Column applies) {
    this.applies = applies;
  }

  /** The first {@code count} repairs, for a visit whose fields' names start with {@code prefix}. */
  static List<Repair> first(int count, String prefix) {
    Column browser = col(prefix + "technical.browser");
    Column deviceType = col(prefix + "technical.device.type");
    Column network = col(prefix + "technical.network");
    Column site = col(prefix + "source.site");
    return Arrays.asList(
            new Repair(col(prefix + "keep_private")).sets("user", lit(null).cast(Visits.USER)),
            new Repair(browser.startsWith("{"))
                .sets("technical.browser", get_json_object(browser, "$.name"))
                .sets("technical.lang", get_json_object(browser, "$.language")),
            new Repair(deviceType.startsWith("{"))
                .sets("technical.device.type", get_json_object(deviceType, "$.name")),
            new Repair(network.startsWith("{"))
                .sets("technical.network", get_json_object(network, "$.long_name")),
            // Not ltrim(site, "www."), which trims a set of characters: www.web.de would be eb.de.
            new Repair(site.startsWith("www."))
                .sets("source.site", regexp_replace(site, "^www\\.", "")))
        .subList(0, count);
  }

  /** By dotted path, the final value of each field of {@code value} that a repair may set. */
  static Map<String, Column> repairedFields(int count) {
    Map<String, Column> fields = new LinkedHashMap<>();
    for (Repair repair : first(count, "value.")) {
      repair.fixes.forEach((path, fix) ->
          fields.put(path, when(repair.applies, fix).otherwise(col("value." + path))));
    }
    return fields;
  }

  private Repair sets(String path, Column value) {
    fixes.put(path, value);
    return this;
  }
}
