package projectionbench.harness.present.chart;

import java.util.List;
import projectionbench.harness.analyse.Result;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.present.draw.Figure;
import projectionbench.harness.present.text.Captions;
import projectionbench.harness.present.text.Text;

/**
 * A figure and what it says.
 *
 * @param name its file's name, with no extension
 * @param title the main finding
 * @param subtitle what is drawn
 * @param caption the conditions it was measured under
 */
public record Chart(String name, String title, String subtitle, String caption, Figure figure) {
  static Chart of(
      Slice slice, String name, String title, String subtitle, List<Result> drawn, Figure figure) {
    return new Chart(name, title, subtitle, Captions.of(List.of(slice.side()), drawn), figure);
  }

  static String name(String... parts) {
    return Text.slug(Text.join("-", parts).replaceAll("[ =]", "-"));
  }
}
