package projectionbench.harness.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class LimitSearchTest {
  private static List<Integer> tried(int first, int ceiling, int limit) {
    List<Integer> sizes = new ArrayList<>();
    LimitSearch.closeIn(first, ceiling, size -> sizes.add(size) && size <= limit);
    return sizes;
  }

  @Test
  void anyLimitIsBracketedWithinATenthInFewCalls() {
    for (int limit = 1; limit <= 5000; limit++) {
      List<Integer> sizes = tried(1, 100_000, limit);
      int works = new TreeSet<>(sizes).floor(limit);
      int fails = new TreeSet<>(sizes).higher(limit);
      assertThat(fails).isLessThanOrEqualTo(Math.max(works + 1, (int) (1.1 * works)));
      assertThat(sizes).doesNotHaveDuplicates().hasSizeLessThan(14);
    }
  }

  @Test
  void theSearchEndsAtTheCeilingOrAFirstFailure() {
    assertThat(tried(10, 100, 1000)).containsExactly(10, 40, 100);
    assertThat(tried(10, 100, 5)).containsExactly(10);
  }
}
