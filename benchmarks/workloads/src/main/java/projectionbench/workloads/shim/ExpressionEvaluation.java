package projectionbench.workloads.shim;

import static projectionbench.workloads.shim.Reflect.call;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.ClassUtils;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.NumericType;

/**
 * How Spark evaluates one node of an analysed expression. Classes are matched by name, and a class
 * that is not listed is assumed to be able to fail, and to skip its operands.
 */
final class ExpressionEvaluation {
  /** These have a result for every input. */
  private static final Set<String> TOTAL =
      splitNames(
          "AggregateExpression AggregateWindowFunction Alias And ArrayContains ArrayExists"
              + " ArrayFilter ArrayTransform Attribute BinaryComparison CaseWhen Coalesce"
              + " CommonExpressionDef CommonExpressionRef Concat ConcatWs Count CreateArray"
              + " CreateNamedStruct CurrentDate CurrentTimestamp DateDiff DayOfMonth DayOfWeek"
              + " DayOfYear Explode First GetJsonObject GetStructField Greatest HashExpression Hour"
              + " If In InitCap IsNaN IsNotNull IsNull Lag LambdaFunction Last Lead Least Length"
              + " Literal Lower Max Md5 Min Minute Month NaNvl NamedLambdaVariable Not Or Pow"
              + " Quarter RDG Second Sha1 Sha2 Size SortOrder SpecialFrameBoundary StringPredicate"
              + " StringLPad StringRPad"
              + " StringReplace String2TrimExpression Substring UnaryMathExpression"
              + " UpdateFields Upper WithField"
              + " WindowExpression WindowFrame"
              + " WindowSpecDefinition With Year");

  private static final Set<String> ARITHMETIC =
      splitNames("Abs Add Average BRound Multiply Round Subtract Sum UnaryMinus");
  private static final Set<String> DIVISION = splitNames("Divide IntegralDivide Pmod Remainder");
  private static final Set<String> PATTERN_MATCHING =
      splitNames("Like RLike RegExpExtract RegExpReplace StringSplit");
  private static final Set<String> TOTAL_WITHOUT_ANSI =
      splitNames("CheckOverflow GetArrayItem GetMapValue PromotePrecision");

  /** The optimizer may remove an operand of these, or they catch its exception. */
  private static final Set<String> SKIP_ANY_OPERAND =
      splitNames("ElementAt ExtractValue IsNotNull IsNull TryEval");

  private static final Set<String> EVALUATE_FIRST_OPERAND =
      splitNames("And CaseWhen Coalesce HigherOrderFunction If In NaNvl Or");
  private static final Set<String> EVALUATE_UNTIL_NULL =
      splitNames("BinaryExpression QuaternaryExpression TernaryExpression UnaryExpression");
  private static final Set<String> EVALUATE_ALL_OPERANDS =
      splitNames("Concat CreateArray CreateNamedStruct Greatest HashExpression Least ScalaUDF");

  private static final Map<Class<?>, Set<String>> SUPERTYPE_NAMES = new ConcurrentHashMap<>();

  private ExpressionEvaluation() {}

  /** Whether {@code node} may throw for some values of its operands. */
  static boolean canFail(Object node, boolean isAnsi) {
    return isPartialFunction(node, isAnsi) && !isValidConstant((Expression) node);
  }

  private static boolean isValidConstant(Expression node) {
    if (!node.foldable()) {
      return false;
    }
    try {
      node.eval(null);
      return true;
    } catch (Exception e) {
      return false;
    }
  }

  private static boolean isPartialFunction(Object node, boolean isAnsi) {
    boolean isTry =
        Reflect.has(node, "evalMode") && call(node, "evalMode").toString().equals("TRY");
    boolean throwsOnError = isAnsi && !isTry;
    List<Object> operands = Catalyst.children(node);
    if (isInstance(node, splitNames("Cast"))) {
      return throwsOnError && !isLosslessCast(getType(operands.get(0)), getType(node));
    } else if (isInstance(node, ARITHMETIC)) {
      return throwsOnError && canOverflow(getType(node));
    } else if (isInstance(node, DIVISION)) {
      return throwsOnError && !isPositiveLiteral(operands.get(1));
    } else if (isInstance(node, PATTERN_MATCHING)) {
      return !operands.stream().skip(1).allMatch(operand -> (Boolean) call(operand, "foldable"));
    } else if (NodeKind.of(node) == NodeKind.FROM_JSON) {
      return call(node, "options").toString().matches("(?is).*FAILFAST.*");
    }
    return !isInstance(node, TOTAL) && (isAnsi || !isInstance(node, TOTAL_WITHOUT_ANSI));
  }

  /** The operands that Spark evaluates whenever it evaluates {@code node}. */
  static List<Object> getUnconditionalOperands(Object node) {
    List<Object> operands = Catalyst.children(node);
    if (operands.isEmpty() || isInstance(node, SKIP_ANY_OPERAND)) {
      return Collections.emptyList();
    } else if (isInstance(node, DIVISION)) {
      // Spark evaluates the divisor first, and skips the dividend if that is null or zero.
      return isPositiveLiteral(operands.get(1)) ? operands : operands.subList(1, 2);
    } else if (isInstance(node, EVALUATE_FIRST_OPERAND)) {
      return operands.subList(0, 1);
    } else if (isInstance(node, EVALUATE_UNTIL_NULL)) {
      int count = 1;
      while (count < operands.size() && !(Boolean) call(operands.get(count - 1), "nullable")) {
        count++;
      }
      return operands.subList(0, count);
    }
    return isInstance(node, EVALUATE_ALL_OPERANDS) ? operands : Collections.emptyList();
  }

  private static boolean isLosslessCast(DataType source, DataType target) {
    Object cast = Reflect.module("org.apache.spark.sql.catalyst.expressions.Cast");
    return (source instanceof NumericType && target.equals(DataTypes.DoubleType))
        || (Boolean) call(cast, "canUpCast", source, target);
  }

  /** Spark widens the type of a decimal result so that it fits, up to the maximum precision. */
  private static boolean canOverflow(DataType type) {
    return type instanceof DecimalType
        ? ((DecimalType) type).precision() == DecimalType.MAX_PRECISION()
        : !type.equals(DataTypes.DoubleType) && !type.equals(DataTypes.FloatType);
  }

  /** Whether it is a literal of at least 1, by which a division cannot overflow. */
  private static boolean isPositiveLiteral(Object node) {
    if (isInstance(node, splitNames("Cast PromotePrecision"))) {
      return isPositiveLiteral(Catalyst.children(node).get(0));
    }
    return isInstance(node, splitNames("Literal"))
        && String.valueOf(call(node, "value")).matches("[1-9]\\d*(\\.\\d+)?");
  }

  private static DataType getType(Object node) {
    return (DataType) call(node, "dataType");
  }

  /** Whether the class of {@code node}, or one of its supertypes, has one of these simple names. */
  static boolean isInstance(Object node, Set<String> classNames) {
    return !Collections.disjoint(
        classNames,
        SUPERTYPE_NAMES.computeIfAbsent(node.getClass(), ExpressionEvaluation::listSupertypes));
  }

  private static Set<String> listSupertypes(Class<?> nodeClass) {
    Set<String> names = new HashSet<>();
    for (Class<?> type : ClassUtils.hierarchy(nodeClass, ClassUtils.Interfaces.INCLUDE)) {
      if (type.getName().startsWith("org.apache.spark.sql.")) {
        names.add(NodeKind.simpleName(type));
      }
    }
    return names;
  }

  static Set<String> splitNames(String names) {
    return new HashSet<>(Arrays.asList(names.split(" ")));
  }
}
