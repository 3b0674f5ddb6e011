package projectionbench.recorder;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;

/** Quotes text for the running Spark's parser, and checks that the parser accepts it. */
final class SqlSyntax {
  private static final Pattern PLAIN_IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Set<String> KEYWORDS = new HashSet<>(Arrays.asList(SqlBaseLexer.ruleNames));
  private static final ParserInterface PARSER = CatalystSqlParser$.MODULE$;
  private static final int MAX_CACHED_LENGTH = 1000;
  private static final int MAX_CACHE_SIZE = 1000;

  /** A loop's steps often differ only in their digits, and so need one parse. */
  private static final Set<String> ACCEPTED_TEMPLATES = ConcurrentHashMap.newKeySet();

  private SqlSyntax() {}

  /** Keywords are quoted too, since a column named {@code null} would parse as a literal. */
  static String quoteIdentifier(String name) {
    return PLAIN_IDENTIFIER.matcher(name).matches()
            && !KEYWORDS.contains(name.toUpperCase(Locale.ROOT))
        ? name
        : "`" + name.replace("`", "``") + "`";
  }

  static String quoteString(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  /** Whether {@code sql} parses, and calls only built-in functions. */
  static boolean isValidExpression(String sql) {
    String template = DIGITS.matcher(sql).replaceAll("0");
    if (ACCEPTED_TEMPLATES.contains(template)) {
      return true;
    }
    try {
      for (Expression node :
          Plans.nodes(PARSER.parseExpression(sql), Plans::children, Integer.MAX_VALUE)) {
        if (node instanceof UnresolvedFunction && !isBuiltIn((UnresolvedFunction) node)) {
          return false;
        }
      }
    } catch (ParseException e) {
      return false;
    }
    if (template.length() <= MAX_CACHED_LENGTH && ACCEPTED_TEMPLATES.size() < MAX_CACHE_SIZE) {
      ACCEPTED_TEMPLATES.add(template);
    }
    return true;
  }

  static boolean isValidSchema(String ddl) {
    try {
      PARSER.parseTableSchema(ddl);
      return true;
    } catch (ParseException e) {
      return false;
    }
  }

  private static boolean isBuiltIn(UnresolvedFunction call) {
    String name = String.join(".", Plans.getSeq(call, "nameParts", String.class));
    return FunctionRegistry$.MODULE$.expressions().contains(name.toLowerCase(Locale.ROOT));
  }
}
