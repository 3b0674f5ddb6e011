package projectionbench.harness.present;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import projectionbench.harness.store.Status;

/** The report in a real browser, opened as a plain file. */
class BrowserTest {
  private static final String VISIBLE = "#cell-table tbody:not([hidden])";

  @TempDir static Path folder;
  private static ChromeDriver browser;

  @BeforeAll
  static void start() {
    Optional<File> chromium = onPath("chromium", "chromium-browser", "google-chrome");
    Optional<File> driver = onPath("chromedriver");
    assumeTrue(
        (chromium.isPresent() && driver.isPresent()) || System.getenv("CI") != null,
        "needs Chromium or Chrome, and chromedriver, on the PATH");
    Synthetic run = Synthetic.small().on("3.5.10", "4.3.0");
    run.suite = "a-name-with-no-break-".repeat(3).replace('-', '_');
    run.status =
        cell ->
            cell.toString().equals("4.3.0 add-columns/select columns=10")
                ? Status.TIMEOUT
                : Status.OK;
    Outputs.report(run, folder);
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(chromium.orElseThrow())
            .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run")
            .addArguments(
                "--disable-background-networking", "--disable-component-update", "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(driver.orElseThrow()).build(),
            options);
  }

  private static Optional<File> onPath(String... names) {
    return Stream.of(names)
        .flatMap(name ->
            Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(dir -> new File(dir, name)))
        .filter(File::canExecute)
        .findFirst();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.quit();
    }
  }

  @BeforeEach
  void open() {
    resize(1280);
    browser.get(folder.resolve("index.html").toUri().toString());
  }

  private static List<String> texts(String selector) {
    return browser.findElements(By.cssSelector(selector)).stream()
        .map(WebElement::getText)
        .toList();
  }

  @Test
  void theKeyboardSortsTimesAsNumbersWithFailuresLast() {
    WebElement byTime = browser.findElement(By.cssSelector("th[data-column=time] button"));
    byTime.sendKeys(Keys.ENTER);
    assertThat(texts(VISIBLE + ":first-of-type").get(0))
        .contains("3.5.10 add-columns select columns=10");
    assertThat(texts(VISIBLE + ":last-of-type").get(0)).contains("timeout");

    byTime.sendKeys(Keys.SPACE);
    assertThat(texts(VISIBLE + ":first-of-type").get(0))
        .contains("3.5.10 add-columns with-column columns=400");
    assertThat(texts(VISIBLE + ":last-of-type").get(0)).contains("timeout");
    assertThat(texts("th[aria-sort=descending]")).containsExactly("Time");
  }

  @Test
  void filtersCombine() {
    browser.findElement(By.id("search")).sendKeys("columns=10");
    assertThat(texts(VISIBLE)).hasSize(4);

    browser.findElement(By.name("verdict")).sendKeys("broke");
    assertThat(texts(VISIBLE)).singleElement().asString().contains("timeout");
    assertThat(texts("#shown")).containsExactly("1 of 16 cells");
  }

  @Test
  void searchingForAMethodFindsItsStrategy() {
    browser.findElement(By.id("search")).sendKeys("withColumn");
    assertThat(texts(VISIBLE)).hasSize(8).allMatch(row -> row.contains("with-column"));
  }

  @Test
  void filtersAndTheOrderFollowTheAddressThroughBackAndReload() {
    browser.findElement(By.name("strategy")).sendKeys("select");
    browser.findElement(By.cssSelector("th[data-column=time] button")).click();
    List<String> rows = texts(VISIBLE);
    assertThat(rows).hasSize(8);
    assertThat(browser.getCurrentUrl()).endsWith("?strategy=select&sort=time");

    browser.findElement(By.linkText("Files")).click();
    browser.findElement(By.id("search")).sendKeys("timeout");
    assertThat(texts(VISIBLE)).hasSize(1);
    browser.navigate().back();
    assertSelectIsShown(rows);

    browser.findElement(By.cssSelector("figcaption a")).click();
    assertThat(browser.getCurrentUrl()).endsWith(".svg");
    browser.navigate().back();
    assertSelectIsShown(rows);

    browser.navigate().refresh();
    assertSelectIsShown(rows);
  }

  private static void assertSelectIsShown(List<String> rows) {
    assertThat(texts(VISIBLE)).isEqualTo(rows);
    assertThat(browser.findElement(By.name("strategy")).getDomProperty("value"))
        .isEqualTo("select");
    assertThat(browser.findElement(By.id("search")).getDomProperty("value")).isEmpty();
  }

  @Test
  void anExampleIsCopiedInTheChosenLanguage(@TempDir Path other) {
    Outputs.report(
        new Synthetic().workload("add-columns", "with-column select", "columns=400"), other);
    browser.get(other.resolve("index.html").toUri().toString());
    assertThat(shownCode()).hasSize(2).allMatch(code -> code.contains("F.col("));
    browser.findElement(By.cssSelector(".languages [value=java]")).click();
    List<String> java = shownCode();
    assertThat(java.get(0)).contains("result = result.withColumn(");
    assertThat(java.get(1)).contains("df.select(").doesNotContain("withColumn");

    browser.findElements(By.cssSelector("[data-language=java] button")).get(1).click();
    browser.executeCdpCommand(
        "Browser.grantPermissions",
        Map.of("permissions", List.of("clipboardReadWrite", "clipboardSanitizedWrite")));
    assertThat(
            browser.executeAsyncScript(
                "navigator.clipboard.readText().then(arguments[0], arguments[0])"))
        .isEqualTo(java.get(1));
  }

  private static List<String> shownCode() {
    return texts(".versions code").stream().filter(code -> !code.isEmpty()).toList();
  }

  @ParameterizedTest
  @ValueSource(longs = {390, 1280})
  void figuresAndPlansNeedNoSidewaysScrolling(long width) {
    resize(width);
    assertThat(texts(".why").get(0)).isEmpty();
    browser.findElement(By.cssSelector("#cell-table tbody button")).click();
    assertThat(texts(".open .plan"))
        .satisfiesExactly(
            plan -> assertThat(plan).endsWith("Scan 3.5.10 add-columns/select columns=10"),
            plan -> assertThat(plan).endsWith("Scan 4.3.0 add-columns/select columns=10"));
    browser.executeScript(
        "document.querySelectorAll('details').forEach((part) => part.open = true)");
    assertThat(browser.findElement(By.cssSelector(".open .why")).getRect().width)
        .isEqualTo(browser.findElement(By.cssSelector(".open tr")).getRect().width);
    String tooWide =
        "return [...document.querySelectorAll('.scroll, .plan')]"
            + ".filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent)";
    assertThat((List<?>) browser.executeScript(tooWide)).isEmpty();
  }

  private static void resize(long width) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
  }

  @Test
  void everyChartDecodesAndHasATextAlternative() {
    Object decoded =
        browser.executeAsyncScript(
            """
            const check = (img) => { img.loading = "eager"; return img.decode().then(() => img.alt !== ""); };
            Promise.all([...document.images].map(check)).then(arguments[0], () => arguments[0]([false]));
            """);
    assertThat((List<?>) decoded).hasSizeGreaterThan(5).allMatch(Boolean.TRUE::equals);
  }

  @ParameterizedTest
  @CsvSource({"360,dark,'rgba(18, 22, 28, 1)'", "1400,light,'rgba(247, 248, 250, 1)'"})
  void thePageFitsTheScreenAndFollowsItsTheme(long width, String theme, String background) {
    resize(width);
    browser.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
    browser.executeScript(
        "document.querySelectorAll('details').forEach((part) => part.open = true)");

    assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
        .isLessThanOrEqualTo(width);
    assertThat(browser.findElement(By.tagName("body")).getCssValue("background-color"))
        .isEqualTo(background);
  }
}
