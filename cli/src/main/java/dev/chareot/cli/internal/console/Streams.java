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
public record Streams(PrintStream out, PrintStream err, boolean terminal) {
  public void warn(String message) {
    err.println("warning: " + message);
  }

  /** Does some work that prints nothing. If it takes long, says what it is and how long so far. */
  public <T> T during(String activity, Supplier<T> work) {
    long began = System.nanoTime();
    StatusLine line = new StatusLine(err, terminal);
    Heartbeat beat = new Heartbeat(terminal, () -> line.show(activity + ", " + since(began)));
    try (line;
        beat) {
      return work.get();
    }
  }

  private static String since(long nanos) {
    return Duration.ofNanos(System.nanoTime() - nanos).toSeconds() + " s";
  }
}
