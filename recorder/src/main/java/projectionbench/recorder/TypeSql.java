package projectionbench.recorder;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.VarcharType;

/** Formats types as DDL, with masked field names, and without comments or string lengths. */
final class TypeSql {
  private TypeSql() {}

  static String format(DataType type, NameMasker names) {
    if (type instanceof StructType) {
      return Arrays.stream(((StructType) type).fields())
          .map(field -> names.toIdentifier(field.name()) + ": " + format(field.dataType(), names))
          .collect(joining(", ", "struct<", ">"));
    } else if (type instanceof ArrayType) {
      return "array<" + format(((ArrayType) type).elementType(), names) + ">";
    } else if (type instanceof MapType) {
      MapType map = (MapType) type;
      return "map<" + format(map.keyType(), names) + ", " + format(map.valueType(), names) + ">";
    } else if (type instanceof UserDefinedType) {
      return format(((UserDefinedType<?>) type).sqlType(), names);
    }
    return type instanceof CharType || type instanceof VarcharType
        ? "string"
        : type.catalogString();
  }

  static String formatCast(String operand, DataType type, NameMasker names) {
    return "CAST(" + operand + " AS " + format(type, names) + ")";
  }
}
