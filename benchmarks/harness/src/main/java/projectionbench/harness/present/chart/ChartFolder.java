package projectionbench.harness.present.chart;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import projectionbench.harness.io.AtomicFiles;
import projectionbench.harness.io.UserText;
import projectionbench.harness.present.draw.Picture;

/** Writes {@code charts/}, and removes from it only what an earlier report drew. */
public final class ChartFolder {
  private static final String NAME = "charts";

  /** Lists the charts that reports have drawn, to tell them from a user's own files. */
  private static final String INDEX = ".drawn";

  /** A chart that was written as SVG and PNG, with its size in pixels. */
  public record Drawn(Chart chart, int width, int height) {
    public String link() {
      return NAME + "/" + chart.name();
    }
  }

  private final Path folder;
  private final Set<String> stale;
  private final Set<String> fresh = new TreeSet<>();

  public ChartFolder(Path report) {
    folder = report.resolve(NAME);
    Path index = folder.resolve(INDEX);
    stale =
        (Files.exists(index) ? UserText.read(index).lines() : Stream.<String>empty())
            .filter(name -> name.matches("[a-z0-9][a-z0-9.-]*"))
            .collect(toCollection(TreeSet::new));
  }

  public static Optional<String> whyNoCharts() {
    return Picture.canDraw()
        ? Optional.empty()
        : Optional.of(
            "There are no charts, because Java found no fonts. Install fontconfig and a font, then run the report command.");
  }

  /** Copies a chart's files out of a report. False if the report lacks them. */
  public static boolean copy(Chart chart, Path report, Path to) {
    try {
      for (String file : files(chart.name())) {
        AtomicFiles.replace(
            to.resolve(file), Files.readAllBytes(report.resolve(NAME).resolve(file)));
      }
      return true;
    } catch (NoSuchFileException e) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> files(String chart) {
    return List.of(chart + ".svg", chart + ".png");
  }

  /** Draws nothing on a machine that has no fonts. */
  public List<Drawn> draw(List<Chart> charts) {
    if (charts.isEmpty() || !Picture.canDraw()) {
      return List.of();
    }
    charts.forEach(chart -> fresh.add(chart.name()));
    // The names are listed first, so that a later report can clean up if this one is killed.
    writeIndex(Stream.concat(stale.stream(), fresh.stream()));
    return charts.parallelStream().map(this::draw).toList();
  }

  private Drawn draw(Chart chart) {
    Picture picture = new Picture(chart.title(), chart.subtitle(), chart.caption(), chart.figure());
    AtomicFiles.replace(folder.resolve(chart.name() + ".svg"), picture.svg());
    AtomicFiles.replace(folder.resolve(chart.name() + ".png"), picture.png());
    return new Drawn(chart, Picture.WIDTH, picture.height());
  }

  public void removeStale() {
    if (!stale.isEmpty()) {
      stale.removeAll(fresh);
      for (String name : stale) {
        files(name).forEach(file -> FileUtils.deleteQuietly(folder.resolve(file).toFile()));
      }
      writeIndex(fresh.stream());
    }
  }

  private void writeIndex(Stream<String> names) {
    AtomicFiles.replace(
        folder.resolve(INDEX), names.distinct().map(name -> name + "\n").collect(joining()));
  }
}
