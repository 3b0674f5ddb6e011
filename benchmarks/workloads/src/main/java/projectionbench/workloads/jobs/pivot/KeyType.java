package projectionbench.workloads.jobs.pivot;

import java.math.BigDecimal;
import java.sql.Date;
import java.time.LocalDate;
import java.util.Locale;
import java.util.function.IntFunction;

/** The type of the pivot's key. Keys sort in the order of their tills, whatever the type. */
enum KeyType {
  INT("int", till -> till),
  BIGINT("bigint", till -> (long) till),
  DECIMAL("decimal(12,2)", till -> BigDecimal.valueOf(till, 2)),
  DATE("date", till -> Date.valueOf(LocalDate.ofEpochDay(till))),
  STRING("string", till -> String.format(Locale.ROOT, "till%06d", till));

  final String sql;

  @SuppressWarnings("ImmutableEnumChecker") // The lambdas have no state.
  final IntFunction<Object> keyOfTill;

  KeyType(String sql, IntFunction<Object> keyOfTill) {
    this.sql = sql;
    this.keyOfTill = keyOfTill;
  }
}
