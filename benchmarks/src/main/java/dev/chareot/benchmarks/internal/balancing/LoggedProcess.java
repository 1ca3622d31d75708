package dev.chareot.benchmarks.internal.balancing;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.chareot.benchmarks.internal.process.ProcessScope;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A timed child process. Its standard error goes to a file, whose end is shown only if the process
 * fails, since a benchmark has hundreds of runs.
 */
final class LoggedProcess {
  private static final int LINES_SHOWN = 10;

  private final Process process;
  private final String label;
  private final Path log;
  private final long startNanos;

  private LoggedProcess(Process process, String label, Path log, long startNanos) {
    this.process = process;
    this.label = label;
    this.log = log;
    this.startNanos = startNanos;
  }

  static LoggedProcess start(ProcessScope scope, ProcessBuilder command, String label)
      throws IOException {
    Path log = Files.createTempFile(scope.folder(), "errors", ".log");
    command.redirectOutput(ProcessBuilder.Redirect.DISCARD).redirectError(log.toFile());
    long startNanos = System.nanoTime();
    return new LoggedProcess(scope.start(command), label, log, startNanos);
  }

  /** What the process has written to its standard error so far. */
  String errors() throws IOException {
    return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
  }

  /**
   * Waits at most so long, and returns whether the process has ended. If it has failed, so does
   * this call.
   */
  boolean succeedsWithin(Duration timeout) {
    boolean ended = ProcessScope.awaitExit(process, timeout);
    if (ended) {
      awaitSuccess();
    }
    return ended;
  }

  /** Waits for the process to succeed, and reads the report that it wrote. */
  TimedRun.Outcome awaitOutcome(Path report) throws IOException {
    awaitSuccess();
    double seconds = (System.nanoTime() - startNanos) / 1e9;
    return new TimedRun.Outcome(seconds, new ObjectMapper().readTree(report.toFile()));
  }

  private void awaitSuccess() {
    ProcessScope.awaitSuccess(process, label, this::lastErrors);
  }

  private String lastErrors() {
    try {
      List<String> lines = errors().lines().toList();
      return lines.stream()
          .skip(Math.max(0, lines.size() - LINES_SHOWN))
          .map(line -> "\n  " + line)
          .collect(Collectors.joining());
    } catch (IOException deleted) {
      return "";
    }
  }
}
