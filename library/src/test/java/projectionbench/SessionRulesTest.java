package projectionbench;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.function.Consumer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import scala.runtime.BoxedUnit;

/** Extension rules whose effect on a step depends on the relation below it. */
class SessionRulesTest {
  private final SparkSession sharedSession = TestSpark.SESSION;

  @BeforeEach
  void resetFallbackLog() {
    FallbackLog.reset();
  }

  @AfterEach
  void restoreSession() {
    SparkSession.setDefaultSession(sharedSession);
    SparkSession.setActiveSession(sharedSession);
  }

  @Test
  void appliesARuleThatRewritesAStep() {
    Dataset<Row> input =
        createInput(extensions -> extensions.injectPostHocResolutionRule(s -> new HideSecrets()));
    ProjectionChain chain = Projections.from(input).withColumn("a", lit(1));
    assertThat(FallbackLog.getMessages()).isEmpty();

    assertThat(chain.withColumn("secret", col("id")).toDF().collectAsList()).isEmpty();
    assertThat(FallbackLog.getMessages()).singleElement().asString().contains("HideSecrets");
  }

  @Test
  void appliesACheckThatRejectsAStep() {
    Dataset<Row> input =
        createInput(extensions ->
            extensions.injectCheckRule(session ->
                plan -> {
                  if (exposesSecret(plan)) {
                    throw new SecurityException("secret");
                  }
                  return BoxedUnit.UNIT;
                }));
    ProjectionChain chain = Projections.from(input).withColumn("a", lit(1));
    assertThatThrownBy(() -> chain.withColumn("secret", col("id")))
        .isExactlyInstanceOf(SecurityException.class);
  }

  private static Dataset<Row> createInput(Consumer<SparkSessionExtensions> injection) {
    SparkSession.clearDefaultSession();
    SparkSession.clearActiveSession();
    return SparkSession.builder()
        .withExtensions(extensions -> {
          injection.accept(extensions);
          return BoxedUnit.UNIT;
        })
        .getOrCreate()
        .range(3)
        .toDF();
  }

  private static boolean exposesSecret(LogicalPlan plan) {
    String text = plan.treeString();
    return text.startsWith("Project") && text.contains("AS secret") && text.contains("Range");
  }

  private static final class HideSecrets extends Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      return exposesSecret(plan) ? new Filter(Literal.FalseLiteral(), plan) : plan;
    }
  }
}
