package projectionbench.workloads.shim;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.ClassUtils;

/** The internal Spark classes that are recognised by name. A subtype has its parent's kind. */
public enum NodeKind {
  // In parsed SQL.
  NAME("UnresolvedAttribute", "UnresolvedNamedLambdaVariable"),
  COMPUTED_NAME("ExpressionWithUnresolvedIdentifier"),
  STAR("Star"),
  ALIAS("Alias", "MultiAlias"),
  FUNCTION("UnresolvedFunction"),
  LAMBDA("LambdaFunction"),
  SUBSCRIPT("UnresolvedExtractValue"),
  STRUCT("CreateNamedStruct"),
  SUBQUERY("PlanExpression"),

  // In analysed plans. Sliding and session windows of time change the rows, as a generator does.
  CLOCK("CurrentDate", "CurrentTime", "CurrentTimestamp", "LocalTimestamp", "Now"),
  ROW_CHANGE("Generate", "Expand", "Filter"),
  AGGREGATE("Aggregate"),
  COLUMN("AttributeReference"),

  // The expensive functions, from FROM_JSON to WINDOW. Reports show these names in lower case.
  FROM_JSON("JsonToStructs"),
  FROM_CSV("CsvToStructs"),
  GET_JSON_OBJECT("GetJsonObject"),
  REGEXP_EXTRACT("RegExpExtract"),
  REGEXP_REPLACE("RegExpReplace"),
  RLIKE("RLike"),
  SPLIT("StringSplit"),
  UDF("ScalaUDF"),
  WINDOW("WindowExpression"),

  // In physical plans.
  ADAPTIVE_PLAN("AdaptiveSparkPlanExec"),
  QUERY_STAGE("QueryStageExec"),
  WHOLE_STAGE("WholeStageCodegenExec"),
  STAGE_INPUT("InputAdapter"),

  /** Any expression that Spark says is not deterministic, whatever its class. */
  RANDOM,
  OTHER;

  private static final Map<Class<?>, NodeKind> KNOWN = new ConcurrentHashMap<>();

  @SuppressWarnings("ImmutableEnumChecker") // Nothing changes the list.
  final List<String> classes;

  NodeKind(String... classes) {
    this.classes = Arrays.asList(classes);
  }

  static NodeKind of(Object node) {
    return KNOWN.computeIfAbsent(node.getClass(), NodeKind::find);
  }

  private static NodeKind find(Class<?> type) {
    for (Class<?> each : ClassUtils.hierarchy(type, ClassUtils.Interfaces.INCLUDE)) {
      for (NodeKind kind : values()) {
        if (kind.classes.contains(simpleName(each))) {
          return kind;
        }
      }
    }
    return OTHER;
  }

  /** On Java 8, {@code getSimpleName} throws for some nested Scala classes. */
  static String simpleName(Class<?> type) {
    return type.getName().substring(type.getName().lastIndexOf('.') + 1);
  }
}
