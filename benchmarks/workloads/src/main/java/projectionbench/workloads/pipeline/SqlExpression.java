package projectionbench.workloads.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import projectionbench.workloads.measure.Refusal;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.shim.NodeKind;
import projectionbench.workloads.shim.ParsedSql;
import projectionbench.workloads.steps.Formula;
import projectionbench.workloads.steps.Names;
import projectionbench.workloads.steps.Term;
import projectionbench.workloads.steps.Trait;

/**
 * A user's SQL expression, and where in its text Spark's parser finds the columns that it reads.
 */
final class SqlExpression {
  private static final Pattern IDENTIFIER = Pattern.compile("`(?:[^`]|``)++`|[\\p{L}\\w]+");
  private static final Pattern WHOLE_NUMBER =
      Pattern.compile("(?i)[(\\s]*[-+]?\\s*\\d+[LSY]?[)\\s]*");

  /** One mention of a column. */
  private static final class Mention {
    String name = "";
    int start;
    int end;

    /** The variables of the lambdas around it. */
    List<String> variables = Collections.emptyList();

    /** Whether it also names a struct's field, as in {@code struct(a)}. */
    boolean namesField;

    /** Whether it cannot be replaced: that would change the result, or its place is unknown. */
    boolean fixed;
  }

  final String text;
  private final Names names;
  private final List<Mention> mentions = new ArrayList<>();

  /** The names inside square brackets, such as {@code i} in {@code list[i]}. */
  final Set<String> subscripts = new HashSet<>();

  /**
   * Whether it may read columns that it does not name, through {@code *}, a subquery or a variable.
   */
  boolean opaque;

  SqlExpression(String source, Names names) {
    // Without a line break, a final comment would include the SQL that a strategy adds after it.
    this.text = source.contains("--") ? source + "\n" : source;
    this.names = names;
    ParsedSql root = ParsedSql.of(Sessions.get(), text);
    if (root.kind == NodeKind.ALIAS || root.kind == NodeKind.STAR) {
      throw new IllegalArgumentException(
          "an expr must be one value with no alias; `column` gives it its name");
    }
    visit(root, root, Collections.emptyList());
    // A name that a variable such as ${env:NAME} supplies must not be copied into a rewrite.
    opaque |= mentions.stream().anyMatch(mention -> !isInText(mention.name));
    mentions.sort(Comparator.comparingInt(mention -> mention.start));
  }

  private boolean isInText(String name) {
    return !text.contains("${") || text.contains(name);
  }

  /** The names that may be columns. Some, such as {@code current_date}, may be functions. */
  List<String> mentioned() {
    return mentions.stream().map(mention -> mention.name).distinct().collect(Collectors.toList());
  }

  /** {@code reads} are those of {@link #mentioned} that are columns. */
  Formula formula(List<String> reads, Set<Trait> found, int position) {
    Set<Trait> traits = new HashSet<>(found);
    if (mentions.stream().anyMatch(mention -> mention.fixed || !mention.variables.isEmpty())) {
      traits.add(Trait.NEEDS_NAMES);
    }
    return new Formula(reads, traits, terms -> Term.parsed(reworded(reads, terms, position)));
  }

  private String reworded(List<String> reads, List<Term> terms, int position) {
    StringBuilder sql = new StringBuilder();
    int copied = 0;
    for (Mention mention : mentions) {
      int read = reads.indexOf(mention.name);
      if (read < 0 || terms.get(read).isNamed(mention.name)) {
        continue;
      }
      String replacement = replacement(mention, terms.get(read), position);
      // The parser repeats a node for BETWEEN.
      if (mention.start >= copied) {
        sql.append(text, copied, mention.start).append(replacement);
        copied = mention.end;
      }
    }
    return sql.append(text, copied, text.length()).toString();
  }

  private static String replacement(Mention mention, Term term, int position) {
    if (mention.fixed) {
      throw Refusal.unsupported("step " + position + " must read a column by its name");
    }
    for (String variable : mention.variables) {
      if (Pattern.compile("(?iu)(?<!\\w)" + Pattern.quote(variable) + "(?!\\w)")
          .matcher(term.sql())
          .find()) {
        throw Refusal.unsupported(
            "step " + position + " has a lambda whose variable would hide a name");
      }
    }
    // Beside a decimal, Spark gives a bare whole number fewer digits than a column of its type.
    String operand =
        (WHOLE_NUMBER.matcher(term.sql()).matches() ? "coalesce" : "") + term.operand();
    return mention.namesField ? operand + " AS " + Names.quoted(mention.name) : operand;
  }

  private void visit(ParsedSql node, ParsedSql parent, List<String> variables) {
    List<ParsedSql> operands = node.operands();
    if (node.kind == NodeKind.NAME) {
      if (!names.setOf(variables).contains(node.nameParts().get(0))) {
        mentions.add(mention(node, parent, variables));
      }
    } else if (node.kind == NodeKind.LAMBDA) {
      // The first operand is the body, and the others are the variables.
      List<String> inner = new ArrayList<>(variables);
      operands.stream().skip(1).map(ParsedSql::nameParts).forEach(inner::addAll);
      visit(operands.get(0), node, inner);
    } else if (node.kind == NodeKind.SUBSCRIPT) {
      visit(operands.get(0), node, variables);
      int before = mentions.size();
      visit(operands.get(1), node, variables);
      for (Mention mention : mentions.subList(before, mentions.size())) {
        mention.fixed = true;
        subscripts.add(mention.name);
      }
    } else if (node.kind == NodeKind.STAR) {
      opaque |= !parent.functionName().equals("count");
    } else {
      opaque |= node.kind == NodeKind.SUBQUERY || node.kind == NodeKind.COMPUTED_NAME;
      operands.forEach(operand -> visit(operand, node, variables));
    }
  }

  private Mention mention(ParsedSql node, ParsedSql parent, List<String> variables) {
    Mention mention = new Mention();
    mention.name = node.nameParts().get(0);
    mention.variables = variables;
    mention.namesField = parent.kind == NodeKind.STRUCT;
    mention.start = node.start(text);
    Matcher token = IDENTIFIER.matcher(text).region(mention.start, text.length());
    String found = token.lookingAt() ? token.group() : "";
    mention.end = mention.start + found.length();
    mention.fixed =
        !(found.equals(mention.name) || found.equals(Names.quoted(mention.name)))
            || parent.functionName().matches("struct|arrays_zip")
            || (mention.namesField && (node.nameParts().size() > 1 || !variables.isEmpty()));
    return mention;
  }
}
