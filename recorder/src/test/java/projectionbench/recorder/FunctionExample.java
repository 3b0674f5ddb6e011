package projectionbench.recorder;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;

/** A call from the documentation of one of Spark's registered functions. */
record FunctionExample(String function, String sql) {
  /** Has the columns that the examples of aggregate and window functions read. */
  static final String INPUT_QUERY =
      "SELECT * FROM VALUES (1, 1, 1, 1, 1, 1, 1, 1, 1, 1) AS t(col, col1, col2, c, c1, c2, a, b, x, y)";

  private static final Pattern SELECT_ITEM =
      Pattern.compile(
          "(?is)> SELECT (?:a, b, )?(.*?)(?: FROM (?:VALUES|\\(|range|tab)[^;]*)?;\\s*\\n");
  private static final Pattern LITERAL =
      Pattern.compile(
          "(?i)(?:\\b(?:date|time|timestamp(?:_[nl]tz)?|interval|x) ?)?'(?:[^'\\\\]|\\\\.)*+'"
              + "|\"[^\"]*+\"|(?<![\\w.])\\d++(?:\\.\\d++)?(?:[LSYDF]|BD)?\\b");

  /** One example for each function and sequence of literal kinds. */
  static List<FunctionExample> listAll() {
    Map<String, ExpressionInfo> functions = new TreeMap<>();
    var entries = FunctionRegistry$.MODULE$.expressions().iterator();
    while (entries.hasNext()) {
      var entry = entries.next();
      functions.put(entry._1(), entry._2()._1());
    }
    Map<String, FunctionExample> byTemplate = new LinkedHashMap<>();
    functions.forEach((name, info) -> {
      String window = info.getGroup().equals("agg_funcs") ? " OVER ()" : "";
      for (MatchResult item : SELECT_ITEM.matcher(info.getExamples()).results().toList()) {
        String sql = item.group(1) + window;
        String template =
            LITERAL.matcher(sql).replaceAll(it -> Matcher.quoteReplacement(getKind(it.group())));
        byTemplate.putIfAbsent(template, new FunctionExample(name, sql));
      }
    });
    return new ArrayList<>(byTemplate.values());
  }

  List<String> getLiterals() {
    return LITERAL.matcher(sql).results().map(MatchResult::group).toList();
  }

  /** The call with other text in place of the literals that have these indices. */
  String replaceLiterals(Map<Integer, String> replacements) {
    int[] index = {0};
    return LITERAL
        .matcher(sql)
        .replaceAll(
            it -> Matcher.quoteReplacement(replacements.getOrDefault(index[0]++, it.group())));
  }

  /** The literal without its value, such as {@code date'}, {@code '} or {@code 0.0D}. */
  static String getKind(String literal) {
    return literal.replaceAll("(?s)['\"].*", "'").replaceAll("\\d+", "0");
  }

  /** Empty if Spark rejects the expression. */
  static Optional<Dataset<Row>> trySelect(Dataset<Row> input, String expression) {
    try {
      return Optional.of(input.selectExpr("*", expression));
    } catch (Exception e) {
      return Optional.empty();
    }
  }
}
