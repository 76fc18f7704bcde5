package clockbench.report;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
    @CsvSource({"1280, 1", "1280, 2", "360, 1", "360, 2"})
    void thePageDrawsItsChartsOfflineAndFitsTheWindow(int width, int runs, @TempDir Path folder) throws IOException {
        Path page = Files.writeString(
                folder.resolve("report.html"),
                Html.render(
                        RunReport.of(List.of(Fixtures.sweep(Fixtures.HOSTILE, 15_000, 25), Fixtures.run("plain", 30))
                                .subList(0, runs))));
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        browser.get("about:blank");
        browser.manage().logs().get(LogType.PERFORMANCE);
        browser.get(page.toUri().toString());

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
                .contains(Fixtures.HOSTILE, "ns per read, log scale", "by threads", "by percentile");
        assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
        assertThat((List<?>) browser.executeScript("""
                return [...document.querySelectorAll('svg')].map(svg => {
                  const box = svg.getBoundingClientRect();
                  const dots = [...svg.querySelectorAll('circle')].map(dot => dot.getBoundingClientRect());
                  return dots.length > 1 && dots.every(dot => dot.width > 0 && dot.left >= box.left && dot.right <= box.right && dot.bottom <= box.bottom);
                });"""))
                .hasSizeGreaterThanOrEqualTo(3)
                .allMatch(Boolean.TRUE::equals);
    }
}
