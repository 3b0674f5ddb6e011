package projectionbench.harness.present;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import projectionbench.harness.analyse.Analysis;
import projectionbench.harness.analyse.Comparison;
import projectionbench.harness.analyse.Slice;
import projectionbench.harness.analyse.Verdict;
import projectionbench.harness.present.chart.Chart;
import projectionbench.harness.present.chart.ChartSelection;
import projectionbench.harness.present.chart.RatioCharts;
import projectionbench.harness.store.StoredRun;

/** Reads what a report wrote. */
public final class Outputs {
  private Outputs() {}

  static List<CSVRecord> csv(Path file) throws IOException {
    CSVFormat format = CSVFormat.DEFAULT.builder().setHeader().get();
    try (CSVParser parser = CSVParser.parse(file, UTF_8, format)) {
      return parser.getRecords();
    }
  }

  static Document page(Path folder) throws IOException {
    return Jsoup.parse(folder.resolve("index.html"));
  }

  /** Fails unless the file is well-formed XML. */
  static org.w3c.dom.Document svg(Path file) throws Exception {
    return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());
  }

  /** Each file's checksum, by its path in the folder. */
  static Map<String, String> checksums(Path folder) throws IOException {
    Map<String, String> sums = new TreeMap<>();
    for (File file : FileUtils.listFiles(folder.toFile(), null, true)) {
      String name = FilenameUtils.separatorsToUnix(folder.relativize(file.toPath()).toString());
      sums.put(name, DigestUtils.sha256Hex(Files.readAllBytes(file.toPath())));
    }
    return sums;
  }

  /** The page's links and images that lead nowhere, or off the disk. */
  static List<String> brokenLinks(Path folder) throws IOException {
    List<String> broken = new ArrayList<>();
    Document page = page(folder);
    for (Element element : page.select("a[href], [src]")) {
      String link = element.attr(element.hasAttr("src") ? "src" : "href");
      String[] parts = link.split("#", 2);
      Path file = folder.resolve(parts[0].isEmpty() ? "index.html" : parts[0]);
      if (!Files.isRegularFile(file)
          || (parts.length > 1
              && (parts[0].isEmpty() ? page : Jsoup.parse(file)).getElementById(parts[1])
                  == null)) {
        broken.add(link);
      }
    }
    return broken;
  }

  /** A run's charts by name, without drawing them. */
  public static Map<String, Chart> charts(Synthetic synthetic) {
    Analysis run = synthetic.analysis();
    List<Comparison> comparisons = run.comparisons(Verdict.DEFAULT_THRESHOLD);
    ChartSelection gallery = new ChartSelection(run, comparisons);
    return Stream.concat(
            Slice.featured(run).stream().map(gallery::of),
            comparisons.stream().map(RatioCharts::of))
        .flatMap(List::stream)
        .collect(toMap(Chart::name, chart -> chart));
  }

  /** Saves the run and writes its report. */
  static Path report(Synthetic run, Path folder) {
    Report.write(Analysis.of(StoredRun.read(run.save(folder))), folder);
    return folder;
  }
}
