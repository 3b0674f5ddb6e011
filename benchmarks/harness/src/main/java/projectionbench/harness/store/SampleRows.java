package projectionbench.harness.store;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.io.Csv;
import projectionbench.harness.model.Case;
import projectionbench.harness.model.Cell;
import projectionbench.harness.model.Params;
import projectionbench.harness.model.RuntimeId;
import projectionbench.workloads.protocol.Metric;

/** Turns an observation into rows of {@code samples.csv}, one for each call, and back. */
final class SampleRows {
  /** Every other column may be absent, and then reads as empty. */
  static final List<String> REQUIRED =
      words("spark variant workload strategy params fork iteration iterations time_ms status");

  /**
   * The status comes last. No status is a prefix of another, so a line that was cut short is
   * noticed.
   */
  static final List<String> HEADER =
      Stream.of(
              words("spark variant workload strategy params fork iteration iterations block"),
              columns(Metric.of(Metric.Kind.CALL, Metric.Kind.PHASE)),
              words(
                  "warmth rules_ms message answer input_fingerprint step_answers unchecked_columns"),
              columns(Metric.of(Metric.Kind.CHECK)),
              words("copies fallbacks status"))
          .flatMap(List::stream)
          .toList();

  private static final String SEPARATOR = " | ";

  private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?([eE][-+]?\\d\\d?)?");

  private SampleRows() {}

  static String text(Observation seen) {
    StringBuilder text = new StringBuilder();
    Case benchCase = seen.cell().benchCase();
    int count = Math.max(1, seen.timings().size());
    for (int i = 0; i < count; i++) {
      Map<String, @Nullable Object> row = new HashMap<>();
      row.put("spark", seen.cell().runtime().spark());
      row.put("variant", seen.cell().runtime().variant());
      row.put("workload", benchCase.workload());
      row.put("strategy", benchCase.strategy());
      row.put("params", benchCase.params());
      row.put("fork", seen.round());
      row.put("iteration", i + 1);
      row.put("iterations", count);
      row.put("status", seen.status());
      if (!seen.timings().isEmpty()) {
        Timing call = seen.timings().get(i);
        row.put("block", call.block() == 0 ? null : call.block());
        putMetrics(row, call.metrics());
      }
      if (i == 0) {
        putOncePerFork(row, seen);
      }
      List<@Nullable Object> fields = new ArrayList<>();
      HEADER.forEach(column -> fields.add(row.get(column)));
      text.append(Csv.row(fields));
    }
    return text.toString();
  }

  private static void putOncePerFork(Map<String, @Nullable Object> row, Observation seen) {
    row.put("warmth", seen.warm() ? "" : "warming");
    row.put("rules_ms", join(seen.ruleMillis()));
    row.put("message", seen.message());
    Facts facts = seen.facts();
    if (facts != null) {
      row.put("answer", facts.answer());
      row.put("input_fingerprint", facts.inputFingerprint());
      row.put("step_answers", facts.stepAnswers());
      row.put("unchecked_columns", String.join(SEPARATOR, facts.uncheckedColumns()));
      putMetrics(row, facts.metrics());
      row.put("copies", join(facts.copies()));
      row.put("fallbacks", String.join(SEPARATOR, facts.fallbacks()));
    }
  }

  private static void putMetrics(Map<String, @Nullable Object> row, Map<Metric, Double> metrics) {
    metrics.forEach((metric, value) -> row.put(metric.column, Csv.value(metric, value)));
  }

  /** One row, as an observation of at most one call. Throws IllegalArgumentException if damaged. */
  static Observation parse(CSVRecord row) {
    Status status =
        Arrays.stream(Status.values())
            .filter(each -> each.toString().equals(row.get("status")))
            .findFirst()
            .orElseThrow(() ->
                new IllegalArgumentException(
                    "status is '%s', not one of %s"
                        .formatted(row.get("status"), List.of(Status.values()))));
    return new Observation(
        new Cell(
            new RuntimeId(row.get("spark"), row.get("variant")),
            new Case(row.get("workload"), row.get("strategy"), Params.parse(row.get("params")))),
        parseInteger(row, "fork"),
        status,
        optional(row, "message"),
        status == Status.OK ? List.of(timing(row)) : List.of(),
        parseNamedNumbers(row, "rules_ms"),
        optional(row, "warmth").isEmpty(),
        optional(row, "answer").isEmpty() ? null : facts(row));
  }

  private static Timing timing(CSVRecord row) {
    if (number(row, Metric.TIME.column) == 0) {
      throw new IllegalArgumentException("time_ms is 0");
    }
    return new Timing(
        optional(row, "block").isEmpty() ? 0 : parseInteger(row, "block"),
        metrics(row, Metric.Kind.CALL, Metric.Kind.PHASE));
  }

  private static Facts facts(CSVRecord row) {
    return new Facts(
        row.get("answer"),
        optional(row, "input_fingerprint"),
        optional(row, "step_answers"),
        split(optional(row, "unchecked_columns")).toList(),
        metrics(row, Metric.Kind.CHECK),
        parseNamedNumbers(row, "copies"),
        split(optional(row, "fallbacks")).toList());
  }

  private static Map<Metric, Double> metrics(CSVRecord row, Metric.Kind... kinds) {
    Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
    for (Metric metric : Metric.of(kinds)) {
      if (!optional(row, metric.column).isEmpty()) {
        metrics.put(metric, number(row, metric.column));
      }
    }
    return metrics;
  }

  private static String optional(CSVRecord row, String column) {
    return row.isMapped(column) ? row.get(column) : "";
  }

  static int parseInteger(CSVRecord row, String column) {
    double number = number(row, column);
    if (number != (int) number) {
      throw new IllegalArgumentException(column + " is '" + row.get(column) + "', not an integer");
    }
    return (int) number;
  }

  private static double number(CSVRecord row, String column) {
    String text = row.get(column);
    if (!NUMBER.matcher(text).matches()) {
      throw new IllegalArgumentException(column + " is '" + text + "', not a plain number");
    }
    return Double.parseDouble(text);
  }

  private static String join(Map<String, Double> numbers) {
    return numbers.entrySet().stream()
        .map(entry -> entry.getKey() + "=" + Csv.field(entry.getValue()))
        .collect(joining(SEPARATOR));
  }

  private static Map<String, Double> parseNamedNumbers(CSVRecord row, String column) {
    Map<String, Double> numbers = new LinkedHashMap<>();
    for (String pair : split(optional(row, column)).toList()) {
      String value = StringUtils.substringAfter(pair, "=").strip();
      if (!NUMBER.matcher(value).matches()) {
        throw new IllegalArgumentException(column + " holds '" + pair + "', not name=number");
      }
      numbers.put(StringUtils.substringBefore(pair, "="), Double.parseDouble(value));
    }
    return numbers;
  }

  private static Stream<String> split(String joined) {
    return Arrays.stream(joined.split("\\|")).map(String::strip).filter(part -> !part.isEmpty());
  }

  private static List<String> words(String text) {
    return List.of(StringUtils.split(text));
  }

  private static List<String> columns(List<Metric> metrics) {
    return metrics.stream().map(metric -> metric.column).toList();
  }
}
