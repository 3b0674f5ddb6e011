package projectionbench.workloads.measure;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The values a {@code @Param} field accepts, so that the harness can refuse others up front. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Axis {
  int min() default 1;

  int max() default 100_000;

  /** The name of another axis that this one may not exceed. */
  String atMost() default "";

  /** The words that a {@code String} axis accepts. */
  String[] choices() default {};
}
