package dev.chareot.cli.internal.console;

import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;

/**
 * Calls back at regular intervals, so that work which reports no progress of its own can show that
 * it is still running.
 */
public final class ProgressTimer implements AutoCloseable {
  private static final Duration ON_A_TERMINAL = Duration.ofSeconds(1);
  private static final Duration IN_A_LOG = Duration.ofSeconds(15);

  private final Timer timer = new Timer("chareot-progress", true);

  /** Starts calling {@code tick} on a timer thread: often for a terminal, and rarely for a log. */
  public ProgressTimer(boolean terminal, Runnable tick) {
    long periodMs = (terminal ? ON_A_TERMINAL : IN_A_LOG).toMillis();
    TimerTask task =
        new TimerTask() {
          @Override
          public void run() {
            tick.run();
          }
        };
    timer.schedule(task, periodMs, periodMs);
  }

  @Override
  public void close() {
    timer.cancel();
  }
}
