package projectionbench.harness.analyse;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How time grows with size, on top of a fixed overhead.
 *
 * @param exponent k in {@code n^k}, or for an exponential in {@code 2^(k n)}. When the model is
 *     unclear, the power law's, if one could be fitted
 * @param note why the data cannot tell, when the model is unclear
 */
public record Growth(
    Model model, @Nullable Estimate exponent, double overheadMillis, double scale, String note) {

  /** The shape of the curve. */
  public enum Model {
    FLAT,
    POWER,
    EXPONENTIAL,
    UNCLEAR;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Growth unclear(String note) {
    return new Growth(Model.UNCLEAR, null, 0, 0, note);
  }

  /** The fitted milliseconds at a size. Meaningful for a power law or an exponential. */
  public double millisAt(double size) {
    double k = exponent == null ? 0 : exponent.value();
    return overheadMillis
        + scale * (model == Model.EXPONENTIAL ? Math.pow(2, k * size) : Math.pow(size, k));
  }
}
