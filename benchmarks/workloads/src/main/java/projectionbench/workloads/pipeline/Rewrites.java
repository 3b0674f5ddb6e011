package projectionbench.workloads.pipeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import projectionbench.workloads.protocol.PipelineSpec;
import projectionbench.workloads.steps.Call;
import projectionbench.workloads.steps.Names;
import projectionbench.workloads.steps.Projection;
import projectionbench.workloads.steps.Step;
import projectionbench.workloads.steps.Trait;

/**
 * Prints a strategy's calls as a function {@code rewrite}. The user's real frame may have more
 * columns than the pipeline lists, so a select is printed as its changes, with a class {@code
 * Selects} that applies them to whatever columns it finds.
 */
public final class Rewrites {
  /** This much source stays well within the JVM's 64 KB of bytecode for a method. */
  private static final int CHARACTERS_PER_FUNCTION = 25_000;

  private final Syntax syntax;
  private final Names names;
  private final Set<String> definitions = new LinkedHashSet<>();
  private final List<String> parts = new ArrayList<>();
  private int builders;

  private Rewrites(Syntax syntax, Names names) {
    this.syntax = syntax;
    this.names = names;
    definitions.add(syntax.fill("imports"));
  }

  /**
   * Source by language. Where a small change to the user's own loop gives the same calls, the
   * change is under {@code java.change} and so on.
   */
  public static Map<String, String> of(
      Dataset<Row> input, List<Step> steps, List<Call> calls, List<PipelineSpec.Udf> udfs) {
    Map<String, String> sources = new LinkedHashMap<>();
    for (String language : Arrays.asList("java", "scala", "python")) {
      Syntax syntax = new Syntax(language);
      String registered = udfs.stream().map(udf -> udf.name).collect(Collectors.joining(", "));
      String head = udfs.isEmpty() ? "" : syntax.fill("udfs", registered);
      sources.put(language, head + new Rewrites(syntax, Names.of(input)).source(calls));
      if (calls.stream().anyMatch(call -> call.method.equals("library"))) {
        String note = calls.size() > 1 ? syntax.fill("change.otherCalls") : "";
        sources.put(language + ".change", syntax.fill("change.library") + note);
      } else if (calls.get(0).method.equals("withColumns") && fitOneCall(input, steps)) {
        sources.put(language + ".change", syntax.fill("change.withColumns"));
      }
    }
    return sources;
  }

  /** Whether each step sets a column of its own, and reads only the input. */
  private static boolean fitOneCall(Dataset<Row> input, List<Step> steps) {
    List<String> columns = Arrays.asList(input.columns());
    Set<String> inputs = Names.of(input).setOf(columns);
    Set<String> set = Names.of(input).setOf(Collections.emptyList());
    for (Step step : steps) {
      boolean changesCase = inputs.contains(step.column) && !columns.contains(step.column);
      if (step.kind != Step.Kind.SET
          || changesCase
          || step.is(Trait.GENERATOR)
          || step.is(Trait.OPAQUE)
          || step.formula().reads.stream().anyMatch(set::contains)
          || !set.add(step.column)) {
        return false;
      }
    }
    return true;
  }

  private String source(List<Call> calls) {
    List<String> statements = new ArrayList<>();
    calls.forEach(call -> statements.add(statements(call)));
    String frame = syntax.fill("frame");
    String body = body(statements, frame, "df");
    definitions.addAll(parts);
    definitions.add(syntax.fill("function", "rewrite", frame, "df", body));
    return String.join("\n\n", definitions) + "\n";
  }

  private String statements(Call call) {
    List<String> onBuilder = new ArrayList<>();
    if (call.arguments.get(0) instanceof Call) {
      definitions.add(syntax.fill("import.ProjectionChain"));
      call.arguments.forEach(each -> onBuilder.add(syntax.code(each)));
      return built("ProjectionChain", onBuilder);
    } else if (call.arguments.get(0) instanceof Projection) {
      definitions.add(
          syntax
              .fragment("Selects")
              .replace("{{calls}}", syntax.fragment(call.method))
              .replace("{{lowerCase}}", names.same("a", "A") ? syntax.fill("lowerCase") : ""));
      Set<String> checked = names.setOf(((Projection) call.arguments.get(0)).from);
      call.arguments.stream()
          .flatMap(select -> ((Projection) select).reserved.stream())
          .filter(checked::add)
          .forEach(name -> onBuilder.add(syntax.call("reserve", name)));
      call.arguments.forEach(select -> addChanges((Projection) select, onBuilder));
      return built("Selects", onBuilder);
    } else if (call.method.equals("query")) {
      String view = "df." + syntax.call("createOrReplaceTempView", call.arguments.get(0));
      String query = syntax.fill("session") + "." + syntax.call("sql", call.arguments.get(1));
      return syntax.fill("statement", view) + "\n" + assignment("df", query);
    }
    return assignment("df", "df." + syntax.code(call));
  }

  private void addChanges(Projection select, List<String> calls) {
    select.dropped.forEach(name -> calls.add(syntax.call("drop", name)));
    for (Projection.Entry entry : select.touched) {
      calls.add(
          entry.name.equals(entry.place)
              ? syntax.call("set", entry.name, entry.term.sql())
              : syntax.call("setAt", entry.place, entry.name, entry.term.sql()));
    }
    calls.add(syntax.call(select.exact ? "selectInOrder" : "select"));
  }

  /** Statements that start a builder of that class from the frame, call it, and take its result. */
  private String built(String type, List<String> calls) {
    String variable = ++builders == 1 ? "steps" : "steps" + builders;
    calls.replaceAll(call -> assignment(variable, variable + "." + call));
    return String.join(
        "\n",
        syntax.fill("statement", syntax.fill("start." + type, variable)),
        body(calls, type, variable),
        assignment("df", variable + ".toDF()"));
  }

  /** The statements, or if they are too long for one function, calls of parts that hold them. */
  private String body(List<String> statements, String type, String variable) {
    List<StringBuilder> bodies = new ArrayList<>();
    for (String statement : statements) {
      StringBuilder last = bodies.isEmpty() ? null : bodies.get(bodies.size() - 1);
      if (last == null || last.length() + statement.length() > CHARACTERS_PER_FUNCTION) {
        bodies.add(new StringBuilder(statement));
      } else {
        last.append('\n').append(statement);
      }
    }
    if (bodies.size() == 1) {
      return bodies.get(0).toString();
    }
    List<String> calls = new ArrayList<>();
    for (StringBuilder body : bodies) {
      String part = "part" + (parts.size() + 1);
      parts.add(syntax.fill("function", part, type, variable, body));
      calls.add(assignment(variable, part + "(" + variable + ")"));
    }
    return String.join("\n", calls);
  }

  private String assignment(String variable, String value) {
    return syntax.fill("statement", variable + " = " + value);
  }
}
