package dev.chareot.cli.internal.console;

import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;

/** Shows that work which reports no progress of its own is still going on. */
public final class Heartbeat implements AutoCloseable {
  private static final Duration ON_A_TERMINAL = Duration.ofSeconds(1);
  private static final Duration IN_A_LOG = Duration.ofSeconds(15);

  private final Timer timer = new Timer("chareot-progress", true);

  /** Calls {@code beat} from a thread of its own, as often as suits the screen or a log. */
  public Heartbeat(boolean terminal, Runnable beat) {
    long periodMs = (terminal ? ON_A_TERMINAL : IN_A_LOG).toMillis();
    TimerTask task =
        new TimerTask() {
          @Override
          public void run() {
            beat.run();
          }
        };
    timer.schedule(task, periodMs, periodMs);
  }

  @Override
  public void close() {
    timer.cancel();
  }
}
