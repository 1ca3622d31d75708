package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** A headless Chromium that can reach only files and the loopback address. */
final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(InstalledPrograms.program("chromium").toFile())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    // Chromium refuses to start as root with its sandbox on.
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    File driverFile = InstalledPrograms.program("chromedriver").toFile();
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(driverFile).build(), options);
  }

  void open(URI page, int width) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    driver.get(page.toString());
  }

  String text(String selector) {
    return (String) script("return document.querySelector(arguments[0])?.textContent", selector);
  }

  List<String> texts(String selector) {
    return each(selector, "it.textContent");
  }

  /** The exact values of the figures under a key, in a part of the page. */
  List<Double> figures(String part, String key) {
    return each(part + " data[data-key='" + key + "']", "it.value").stream()
        .map(Double::valueOf)
        .toList();
  }

  /** Reads all in one go, since the live page may replace elements between two calls. */
  private List<String> each(String selector, String expression) {
    String code = "return [...document.querySelectorAll(arguments[0])].map(it => %s)";
    return ((List<?>) script(code.formatted(expression), selector))
        .stream().map(String::valueOf).toList();
  }

  void awaitText(String selector, String expected) {
    await()
        .atMost(LiveRun.PATIENCE)
        .untilAsserted(() -> assertThat(text(selector)).contains(expected));
  }

  void click(String selector) {
    driver.findElement(By.cssSelector(selector)).click();
  }

  /** Moves the mouse to an offset from an element's centre. */
  Actions pointAt(String selector, int right, int down) {
    WebElement target = driver.findElement(By.cssSelector(selector));
    script("arguments[0].scrollIntoView({block: 'center'})", target);
    return new Actions(driver, Duration.ZERO).moveToElement(target, right, down);
  }

  /** A hash of a canvas's pixels once pending drawing is done; 0 if it is blank. */
  long pixels(String selector) {
    String code =
        """
        const [selector, done] = arguments;
        requestAnimationFrame(() => setTimeout(() => {
          const canvas = document.querySelector(selector);
          const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
          done(data.reduce((hash, byte) => (31 * hash + byte) % 1000003, 0));
        }));
        """;
    return (Long) driver.executeAsyncScript(code, selector);
  }

  Object script(String code, Object... arguments) {
    return driver.executeScript(code, arguments);
  }

  /** What the console has shown as errors since the last call. */
  List<String> errors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().equals(java.util.logging.Level.SEVERE))
        .map(LogEntry::getMessage)
        // The live page may ask before the run has started, or after the server has stopped.
        .filter(
            message ->
                !message.matches("http://127.0.0.1:\\d+/(state|pictures).* Failed to load.*"))
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
