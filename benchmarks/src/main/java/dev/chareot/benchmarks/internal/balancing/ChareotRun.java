package dev.chareot.benchmarks.internal.balancing;

import dev.chareot.benchmarks.ChareotLauncher;
import dev.chareot.benchmarks.internal.process.ProcessScope;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One {@code chareot} command in a new JVM. */
record ChareotRun(ChareotLauncher launcher, List<String> jvmOptions, List<String> arguments)
    implements TimedRun {
  /** The same command with further arguments. */
  ChareotRun with(String... more) {
    return new ChareotRun(
        launcher, jvmOptions, Stream.concat(arguments.stream(), Stream.of(more)).toList());
  }

  ChareotRun unbalanced() {
    return with("--balancer", "none");
  }

  ChareotRun on(String machine) {
    return with("--machine", machine);
  }

  ProcessBuilder command() {
    return launcher.command(jvmOptions, arguments);
  }

  String label() {
    return "chareot " + String.join(" ", arguments);
  }

  @Override
  public Outcome execute(ProcessScope scope) throws IOException {
    Path report = scope.folder().resolve("report.json");
    ProcessBuilder command = with("--json", report.toString()).command();
    return LoggedProcess.start(scope, command, label()).awaitOutcome(report);
  }
}
