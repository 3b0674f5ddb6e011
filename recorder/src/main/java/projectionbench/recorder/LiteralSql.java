package projectionbench.recorder;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Formats the constants of one expression as SQL, with placeholders if they are masked. */
final class LiteralSql {
  private static final int MAX_ELEMENT_COUNT = 2000;

  private final NameMasker names;
  private final @Nullable LiteralMasker masker;

  LiteralSql(NameMasker names, boolean masked) {
    this.names = names;
    masker = masked ? new LiteralMasker() : null;
  }

  boolean isMasked() {
    return masker != null;
  }

  /** Spark 3.3 has no SQL for a literal of a complex type, and later versions lack it for some. */
  String format(Literal literal) {
    Object value = literal.value();
    DataType type = literal.dataType();
    List<String> arguments = new ArrayList<>();
    if (value == null) {
      return type.typeName().equals("void") ? "NULL" : TypeSql.formatCast("NULL", type, names);
    } else if (type instanceof ArrayType) {
      arguments.addAll(formatElements((ArrayData) value, ((ArrayType) type).elementType()));
      return formatCollection("array", arguments, type);
    } else if (type instanceof MapType) {
      MapData map = (MapData) value;
      List<String> keys = formatElements(map.keyArray(), ((MapType) type).keyType());
      List<String> values = formatElements(map.valueArray(), ((MapType) type).valueType());
      for (int index = 0; index < keys.size(); index++) {
        arguments.add(keys.get(index) + ", " + values.get(index));
      }
      return formatCollection("map", arguments, type);
    } else if (type instanceof StructType) {
      for (StructField field : ((StructType) type).fields()) {
        Object fieldValue = ((InternalRow) value).get(arguments.size(), field.dataType());
        String key = SqlSyntax.quoteString(names.maskName(field.name()));
        arguments.add(key + ", " + format(new Literal(fieldValue, field.dataType())));
      }
      return formatCollection("named_struct", arguments, type);
    } else if (masker == null || !LiteralMasker.isPrivate(literal)) {
      return literal.sql();
    }
    String placeholder = LiteralMasker.formatPlaceholder(type, value, masker.getNumber(literal));
    return placeholder == null ? TypeSql.formatCast("NULL", type, names) : placeholder;
  }

  /**
   * Returns one placeholder for a constant expression that has a private literal, and otherwise
   * null. Placeholders for its arguments could be invalid, as in {@code make_date(10, 11, 42)}.
   *
   * @param isFrameBound all bounds get the same magnitude, so that none passes the other
   */
  @Nullable String maskConstant(Expression node, boolean isFrameBound) {
    if (masker == null || node instanceof UnaryMinus || !isConstant(node) || !hasPrivate(node)) {
      return null;
    }
    int number = isFrameBound ? LiteralMasker.FIRST_PLACEHOLDER : masker.getNumber(node);
    return LiteralMasker.formatPlaceholder(node.dataType(), findValue(node), number);
  }

  /**
   * Returns the SQL of a constant argument that has an {@link ArgumentRule}, and otherwise null.
   */
  @Nullable String maskArgument(Expression call, int index, Expression argument) {
    if (masker == null || !isConstant(argument) || !hasPrivate(argument)) {
      return null;
    }
    ArgumentRule rule = ArgumentRule.find(call.prettyName(), index, argument.dataType());
    if (rule == null) {
      return null;
    }
    Expression operand = unwrapCasts(argument);
    String value = String.valueOf(findValue(operand));
    return operand instanceof Literal && rule.keeps(value)
        ? operand.sql()
        : rule.formatPlaceholder(value, masker.getNumber(argument));
  }

  private List<String> formatElements(ArrayData elements, DataType type) {
    if (elements.numElements() > MAX_ELEMENT_COUNT) {
      throw new UnsupportedOperationException("over " + MAX_ELEMENT_COUNT + " elements");
    }
    List<String> formatted = new ArrayList<>();
    for (int index = 0; index < elements.numElements(); index++) {
      formatted.add(format(new Literal(elements.get(index, type), type)));
    }
    return formatted;
  }

  private String formatCollection(String function, List<String> arguments, DataType type) {
    String call = function + "(" + String.join(", ", arguments) + ")";
    return arguments.isEmpty() ? TypeSql.formatCast(call, type, names) : call;
  }

  private static boolean isConstant(Expression node) {
    if (node instanceof RuntimeReplaceable && !(node instanceof AggregateFunction)) {
      return Plans.arguments(node).stream().allMatch(LiteralSql::isConstant);
    }
    return node.foldable();
  }

  private static boolean hasPrivate(Expression constant) {
    return Plans.nodes(constant, Plans::arguments, Integer.MAX_VALUE).stream()
        .anyMatch(node -> node instanceof Literal && LiteralMasker.isPrivate((Literal) node));
  }

  /** The value of a literal that may be cast. Nothing is evaluated, since that could fail. */
  private static @Nullable Object findValue(Expression constant) {
    Expression operand = unwrapCasts(constant);
    return operand instanceof Literal ? ((Literal) operand).value() : null;
  }

  private static Expression unwrapCasts(Expression node) {
    return Plans.isCast(node) ? unwrapCasts(Plans.children(node).get(0)) : node;
  }
}
