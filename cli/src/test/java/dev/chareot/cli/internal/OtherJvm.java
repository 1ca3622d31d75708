package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chareot.cli.Main;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A command in a JVM of its own, which closing ends with a signal. */
final class OtherJvm implements AutoCloseable {
  private final Path log;
  private final Process process;

  /** Starts a command line that is split at spaces, followed by words that are not. */
  OtherJvm(Path folder, List<String> jvmFlags, String line, Object... more) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmFlags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(line.split(" ", -1)));
    Stream.of(more).map(String::valueOf).forEach(command::add);
    log = Files.createTempFile(folder, "jvm", ".log");
    process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  URI awaitDashboard() throws IOException {
    return URI.create(awaitText(LiveRun.ADDRESS.pattern()));
  }

  /** Waits until it has printed a match, and returns the match's last group. */
  String awaitText(String regex) throws IOException {
    Pattern pattern = Pattern.compile(regex);
    await()
        .atMost(LiveRun.PATIENCE)
        .pollInterval(Duration.ofMillis(20))
        .until(() -> !process.isAlive() || pattern.matcher(printed()).find());
    assertThat(printed()).containsPattern(pattern);
    MatchResult match = pattern.matcher(printed()).results().findFirst().orElseThrow();
    return match.group(match.groupCount());
  }

  String printed() throws IOException {
    return Files.readString(log);
  }

  ProcessHandle handle() {
    return process.toHandle();
  }

  /** Its exit status, once it has ended. */
  int status() throws IOException, InterruptedException {
    boolean ended = process.waitFor(LiveRun.PATIENCE.toSeconds(), TimeUnit.SECONDS);
    assertThat(ended).as(printed()).isTrue();
    return process.exitValue();
  }

  /** All that it printed, once it has succeeded. */
  String output() throws IOException, InterruptedException {
    int status = process.waitFor();
    assertThat(status).as(printed()).isZero();
    return Files.readString(log);
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
