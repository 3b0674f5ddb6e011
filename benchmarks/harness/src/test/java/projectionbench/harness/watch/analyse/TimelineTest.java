package projectionbench.harness.watch.analyse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimelineTest {
  @Test
  void itAgreesWithASetOfMoments() {
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      Timeline timeline = new Timeline();
      BitSet moments = new BitSet();
      for (int i = 0; i < 20; i++) {
        int start = random.nextInt(100);
        int end = start + random.nextInt(15);
        int covered = moments.get(start, end).cardinality();
        moments.set(start, end);
        assertThat(timeline.overlap(start, end)).isEqualTo(covered);
        assertThat(timeline.add(start, end)).isEqualTo(end - start - covered);
        assertThat(timeline.millis()).isEqualTo(moments.cardinality());
      }
    }
  }
}
