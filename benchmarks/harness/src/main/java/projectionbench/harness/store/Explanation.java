package projectionbench.harness.store;

import java.util.Map;
import projectionbench.harness.model.Cell;

/**
 * A strategy's plan text at the small size that {@code cell} names.
 *
 * @param rewrites for a user's pipeline, all of it in this strategy, by language
 */
public record Explanation(Cell cell, String plan, Map<String, String> rewrites) {}
