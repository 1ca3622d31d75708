package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The JVMs of one test, with their checkpoints and result. Closing kills any that are left. */
final class JvmFixture implements AutoCloseable {
  /** These runs are over before the optimizing compiler could help. */
  private static final List<String> QUICK_START =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData");

  private static final Map<String, JsonNode> RESULTS_ALONE = new ConcurrentHashMap<>();

  final Path checkpoints;
  final Path json;
  private final Path folder;
  private final List<OtherJvm> started = new ArrayList<>();

  JvmFixture(Path parent) throws IOException {
    folder = Files.createTempDirectory(parent, "jvms");
    checkpoints = folder.resolve("saved");
    json = folder.resolve("run.json");
  }

  OtherJvm start(String line, Object... more) throws IOException {
    return start(List.of(), line, more);
  }

  OtherJvm start(List<String> jvmFlags, String line, Object... more) throws IOException {
    List<String> flags = Stream.concat(QUICK_START.stream(), jvmFlags.stream()).toList();
    OtherJvm jvm = new OtherJvm(folder, flags, line, more);
    started.add(jvm);
    return jvm;
  }

  /** Starts a run that writes its JSON and its checkpoints here. */
  OtherJvm startSaving(String line) throws IOException {
    return start(line, "--json", json, "--checkpoint", checkpoints);
  }

  /** Finishes a run from its checkpoints, in the test's own JVM. */
  void restart(String line) {
    CommandOutcome.of(line, "--restart", checkpoints, "--json", json).succeeded();
  }

  JsonNode report() throws IOException {
    return new ObjectMapper().readTree(json.toFile());
  }

  /** Checks the last run's result against that of the same command in a single JVM. */
  void assertResultOf(String line) throws IOException {
    assertThat(report().required("result")).isNotEmpty().isEqualTo(resultAlone(line));
  }

  JsonNode resultAlone(String line) throws IOException {
    if (!RESULTS_ALONE.containsKey(line)) {
      Path alone = folder.resolve("alone.json");
      CommandOutcome.of(line, "--json", alone).succeeded();
      RESULTS_ALONE.put(line, new ObjectMapper().readTree(alone.toFile()).required("result"));
    }
    return RESULTS_ALONE.get(line);
  }

  /** Waits for a checkpoint at or after a step. */
  void awaitCheckpoint(int step) {
    await()
        .atMost(LiveRun.PATIENCE)
        .pollInterval(Duration.ofMillis(5))
        .until(() -> latestCheckpoint() >= step);
  }

  private int latestCheckpoint() {
    return Stream.ofNullable(checkpoints.toFile().list())
        .flatMap(Stream::of)
        .filter(name -> name.endsWith(".checkpoint"))
        .mapToInt(name -> Integer.parseInt(name.replaceAll("\\D", "")))
        .max()
        .orElse(-1);
  }

  /** A port of loopback for a leader, so that the JVMs which join it can start at the same time. */
  static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  static void signal(ProcessHandle process, String name) throws IOException, InterruptedException {
    String kill = "kill -s " + name + " " + process.pid();
    assertThat(new ProcessBuilder("sh", "-c", kill).start().waitFor()).isZero();
  }

  /** An orphan that has ended stays listed until it is reaped, but no longer has a command. */
  static void awaitEnded(List<ProcessHandle> processes) {
    await().until(() -> processes.stream().allMatch(each -> each.info().command().isEmpty()));
  }

  @Override
  public void close() {
    for (OtherJvm jvm : started) {
      jvm.handle().descendants().forEach(ProcessHandle::destroyForcibly);
      jvm.handle().destroyForcibly();
      jvm.close();
    }
  }
}
