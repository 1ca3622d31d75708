package dev.chareot.cli.internal.console;

import java.io.PrintStream;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * Where a command writes.
 *
 * @param out gets results
 * @param err gets progress, warnings and errors
 * @param terminal whether {@code err} is a terminal
 */
public record ConsoleStreams(PrintStream out, PrintStream err, boolean terminal) {
  public void warn(String message) {
    err.println("warning: " + message);
  }

  /**
   * Runs work that prints nothing itself. If it takes long, shows the activity and the time so far.
   */
  public <T> T during(String activity, Supplier<T> work) {
    long began = System.nanoTime();
    StatusLine line = new StatusLine(err, terminal);
    ProgressTimer timer =
        new ProgressTimer(terminal, () -> line.show(activity + ", " + since(began)));
    try (line;
        timer) {
      return work.get();
    }
  }

  private static String since(long nanos) {
    return Duration.ofNanos(System.nanoTime() - nanos).toSeconds() + " s";
  }
}
