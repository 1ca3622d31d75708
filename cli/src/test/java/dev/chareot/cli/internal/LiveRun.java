package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chareot.cli.internal.console.ConsoleStreams;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A run with a dashboard on a free loopback port, on a thread of this JVM. */
final class LiveRun implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofMinutes(2);
  static final Pattern ADDRESS = Pattern.compile("dashboard: (http://\\S+/)");

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final Thread thread;
  private final URI uri;

  /** Starts a command line that is split at spaces, followed by words that are not. */
  LiveRun(String line, Object... more) {
    String[] arguments =
        Stream.of(line.split(" "), more, new Object[] {"--dashboard", 0})
            .flatMap(Arrays::stream)
            .map(String::valueOf)
            .toArray(String[]::new);
    ConsoleStreams streams =
        new ConsoleStreams(
            new PrintStream(OutputStream.nullOutputStream()),
            new PrintStream(err, true, StandardCharsets.UTF_8),
            false);
    thread = new Thread(() -> CommandDispatcher.execute(streams, arguments));
    thread.start();
    await().atMost(PATIENCE).until(() -> ADDRESS.matcher(err()).find() || !thread.isAlive());
    Matcher address = ADDRESS.matcher(err());
    assertThat(address.find()).as(err()).isTrue();
    uri = URI.create(address.group(1));
  }

  URI uri() {
    return uri;
  }

  String err() {
    return err.toString(StandardCharsets.UTF_8);
  }

  /** Waits until the run is over and its page is being held. */
  LiveRun held() {
    await().atMost(PATIENCE).until(() -> err().contains("still at") || !thread.isAlive());
    assertThat(err()).contains("still at");
    return this;
  }

  static String get(URI uri) {
    return CLIENT
        .sendAsync(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString())
        .join()
        .body();
  }

  String metrics() {
    return get(uri.resolve("metrics"));
  }

  /** The value of the one series whose line starts so. */
  double metric(String start) {
    List<String> lines = metrics().lines().filter(line -> line.startsWith(start)).toList();
    assertThat(lines).as(start).hasSize(1);
    return Double.parseDouble(lines.get(0).substring(lines.get(0).lastIndexOf(' ')));
  }

  @Override
  public void close() {
    thread.interrupt();
    await().atMost(PATIENCE).until(() -> !thread.isAlive());
  }
}
