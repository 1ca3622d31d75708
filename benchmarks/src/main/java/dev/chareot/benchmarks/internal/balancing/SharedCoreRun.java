package dev.chareot.benchmarks.internal.balancing;

import dev.chareot.benchmarks.internal.process.ProcessScope;
import dev.chareot.runtime.RunFailedException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A run on two JVMs of one worker, over loopback. The leader has a core to itself, and the other
 * JVM shares its core with a busy loop.
 */
record SharedCoreRun(ChareotRun run, List<String> classPathFlags, CorePair cores)
    implements TimedRun {
  private static final Pattern JOIN_HINT = Pattern.compile("chareot join (\\S+)\\s");
  private static final Duration POLL_INTERVAL = Duration.ofMillis(200);

  /**
   * The loop looks for its parent now and then, so that it ends even if that is killed outright.
   */
  private static final String BUSY_LOOP =
      "while kill -0 $PPID; do i=0; while [ $i -lt 100000 ]; do i=$((i + 1)); done; done";

  @Override
  public Outcome execute(ProcessScope scope) throws IOException {
    Path report = scope.folder().resolve("report.json");
    ChareotRun leading = run.with("--workers", "1", "--listen", "127.0.0.1:0", "--wait-for", "1");
    LoggedProcess leader = startJvm(scope, leading.with("--json", report.toString()), cores.free());
    ChareotRun joining =
        new ChareotRun(
                run.launcher(),
                run.jvmOptions(),
                List.of("join", addressOf(leader), "--workers", "1"))
            .with(classPathFlags.toArray(String[]::new));
    LoggedProcess follower = startJvm(scope, joining, cores.shared());
    LoggedProcess busyLoop =
        LoggedProcess.start(
            scope,
            CorePair.heldTo(cores.shared(), new ProcessBuilder("sh", "-c", BUSY_LOOP)),
            "the busy loop");
    // The leader would go on without the other JVM, and its time would then be of another case.
    while (!leader.succeedsWithin(POLL_INTERVAL) && !follower.succeedsWithin(Duration.ZERO)) {
      if (busyLoop.succeedsWithin(Duration.ZERO)) {
        throw new RunFailedException("the busy loop ended before the run", null);
      }
    }
    return leader.awaitOutcome(report);
  }

  private static LoggedProcess startJvm(ProcessScope scope, ChareotRun jvm, int core)
      throws IOException {
    ProcessBuilder command = CorePair.heldTo(core, jvm.command());
    // The JVMs make their keys in the home folder. A temporary one leaves the user's alone.
    command.environment().put("HOME", scope.folder().toString());
    return LoggedProcess.start(scope, command, jvm.label());
  }

  /** Waits for the leader to say which port it has opened. */
  private static String addressOf(LoggedProcess leader) throws IOException {
    while (!leader.succeedsWithin(POLL_INTERVAL)) {
      Matcher hint = JOIN_HINT.matcher(leader.errors());
      if (hint.find()) {
        return hint.group(1);
      }
    }
    throw new RunFailedException("the leader ended without waiting for a second JVM", null);
  }
}
