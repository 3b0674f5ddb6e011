package projectionbench.harness.present.draw;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.Jsoup;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.Test;
import projectionbench.harness.analyse.Estimate;

/** Long names are wrapped, never cut, since any part may be what tells two series apart. */
class LabelsTest {
  private static final List<String> NAMES =
      Stream.of("on", "off")
          .map("4.1.2 connect+adaptive-execution-%s-with-few-shuffle-partitions"::formatted)
          .toList();

  private static void assertShows(Figure figure, List<String> labels) {
    String svg = new Picture("title", "subtitle", "caption", figure).svg();
    String text = Jsoup.parse(svg, Parser.xmlParser()).select("text").text();
    assertThat(StringUtils.deleteWhitespace(text))
        .contains(labels.stream().map(StringUtils::deleteWhitespace).toList());
  }

  private static LinePlot.Line line(String name, int x) {
    var point = new LinePlot.Point(x, Estimate.bare(10), "");
    return new LinePlot.Line(name, "", Style.slot(x), List.of(point), null);
  }

  @Test
  void aLineKeepsItsWholeNameAndWhereItStops() {
    Scale days = Scale.names("", List.of("2027-01-02", "2027-01-03"));
    assertShows(
        new LinePlot(
            days, value -> "", List.of(line(NAMES.get(0), 0), line(NAMES.get(1), 1)), false),
        List.of(NAMES.get(0) + " (to 2027-01-02)", NAMES.get(1)));
  }

  @Test
  void anAxisKeepsEveryName() {
    assertShows(
        new LinePlot(Scale.names("", NAMES), value -> "", List.of(line("a", 1)), false), NAMES);
  }

  @Test
  void aRowKeepsItsWholeName() {
    List<RowPlot.Row> rows =
        NAMES.stream().map(name -> new RowPlot.Row(name, List.of(), "timeout")).toList();
    assertShows(new RowPlot(Scale.linear(1, value -> ""), rows, Map.of(), false), NAMES);
  }
}
