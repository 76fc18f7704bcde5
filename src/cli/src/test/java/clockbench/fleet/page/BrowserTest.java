package clockbench.fleet.page;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.cli.Cli;
import clockbench.document.Html;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.stats.Estimate;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

@Tag("slow")
class BrowserTest {
    private static ChromeDriver browser;

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(":"))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new AssertionError("install " + program));
    }

    @BeforeAll
    static void start() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.ALL);
        logs.enable(LogType.PERFORMANCE, Level.ALL);
        options.setCapability("goog:loggingPrefs", logs);
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    @AfterAll
    static void stop() {
        browser.quit();
    }

    @ParameterizedTest
    @CsvSource({"1280, 1", "1280, 2", "390, 1", "390, 2"})
    void thePageDrawsItsChartsOfflineAndFitsTheWindow(int width, int runs, @TempDir Path folder) throws IOException {
        Path page = Files.writeString(
                folder.resolve("report.html"),
                Html.render(Fixtures.page(
                        List.of(Fixtures.sweep(Fixtures.HOSTILE, 15_000, 25), Fixtures.run("plain", 30))
                                .subList(0, runs),
                        null)));
        open(page, width);

        assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
        List<String> requested = new ArrayList<>();
        for (var entry : browser.manage().logs().get(LogType.PERFORMANCE)) {
            requested.add(new ObjectMapper()
                    .readTree(entry.getMessage())
                    .at("/message/params/request/url")
                    .asText());
        }
        assertThat(requested)
                .filteredOn(url -> !url.isEmpty() && !url.startsWith("data:"))
                .containsExactly(page.toUri().toString());
        assertThat(browser.findElement(By.tagName("body")).getText())
                .contains(Fixtures.HOSTILE, "ns per read, log scale");
        assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
        assertThat((List<?>) browser.executeScript("""
                return [...document.querySelectorAll('svg')].map(svg => {
                  const box = svg.getBoundingClientRect();
                  const dots = [...svg.querySelectorAll('circle')].map(dot => dot.getBoundingClientRect());
                  return dots.length > 1 && dots.every(dot => dot.width > 0 && dot.left >= box.left && dot.right <= box.right && dot.bottom <= box.bottom);
                });""")).hasSize(1).allMatch(Boolean.TRUE::equals);
    }

    private static void open(Path page, int width) {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 844, "deviceScaleFactor", 1, "mobile", width < 640));
        browser.get("about:blank");
        browser.manage().logs().get(LogType.PERFORMANCE);
        browser.get(page.toUri().toString());
    }

    @ParameterizedTest
    @ValueSource(ints = {390, 1280})
    void theSampleFleetsFirstScreenTellsOfBothMachines(int width, @TempDir Path folder) {
        Path page = folder.resolve("fleet.html");
        Cli.run("report", FleetReportTest.SAMPLE, "--baseline", "general-5", "--out", page)
                .ok();
        open(page, width);

        assertThat((String) browser.executeScript("""
                return [...document.querySelectorAll('.callout, th, td')].filter(part => {
                  const box = part.getBoundingClientRect();
                  return box.right <= innerWidth && box.bottom <= innerHeight;
                }).map(part => part.textContent).join(' ');"""))
                .contains(
                        "609 ns on legacy-xen",
                        "one-line fix",
                        "memory-7 got slower",
                        "76.4 ns",
                        "vs baseline",
                        "22.4x");
    }

    @ParameterizedTest
    @ValueSource(ints = {390, 800, 1280})
    void longNamesAndWildIntervalsClipNoLabelAndLeaveTheRatioOnScreen(int width, @TempDir Path folder)
            throws IOException {
        Row wild = new Row("nanoTime", 1, new Estimate(300, 0.01, 9e6), OptionalInt.of(2), null, "", null, null, null);
        List<Run> runs = List.of(
                Fixtures.run("Intel(R) Xeon(R) Platinum 8375C CPU @ 2.90GHz, 128 vCPUs", 25),
                Fixtures.run("ip-10-120-33-214.eu-central-1.compute.internal", wild),
                Fixtures.run(
                        "STANDARD_D64DS_V5_WESTEUROPE_CANARY_POOL_B",
                        Fixtures.INVARIANT_GUEST,
                        Fixtures.clocksource("hyperv_clocksource_tsc_page", 400, Double.NaN),
                        Fixtures.clocksource("hyperv_clocksource_msr", 15_000, 400)));
        open(Files.writeString(folder.resolve("report.html"), Html.render(Fixtures.page(runs, null))), width);

        assertThat((List<?>) browser.executeScript("""
                const table = document.querySelector('.table');
                const outside = (part, frame) => {
                  const inner = part.getBoundingClientRect(), outer = frame.getBoundingClientRect();
                  return inner.left < outer.left - 0.5 || inner.right > outer.right + 0.5 || inner.top < outer.top - 0.5;
                };
                return [...document.querySelectorAll('svg text')].filter(text => outside(text, text.closest('svg')))
                  .concat([...table.querySelectorAll('td:nth-child(3)')].filter(cell => outside(cell, table)))
                  .map(part => part.textContent);""")).isEmpty();
    }
}
