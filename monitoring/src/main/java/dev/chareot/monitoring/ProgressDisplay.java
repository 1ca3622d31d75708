package dev.chareot.monitoring;

import dev.chareot.runtime.RunObserver;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongSupplier;

/** Shows how far a run has come, and its warnings. Any thread may call it. */
public final class ProgressDisplay implements RunObserver, AutoCloseable {
  private static final Duration TERMINAL_INTERVAL = Duration.ofMillis(200);
  private static final Duration LOG_INTERVAL = Duration.ofSeconds(2);
  private static final String ERASE_LINE = "\r\033[K";
  private static final double NANOS_PER_SECOND = 1e9;

  /** Before this share of the steps, start-up would dominate an estimate of the time left. */
  private static final int MIN_PERCENT_TO_ESTIMATE = 10;

  private final PrintStream err;
  private final boolean terminal;
  private final LongSupplier nanoClock;
  private long startNanos;
  private long shownNanos;
  private int plannedSteps;
  private int step;
  private boolean lineOnScreen;

  /**
   * Creates a display.
   *
   * @param terminal whether to rewrite one line, and not to add a plain line now and then
   */
  public ProgressDisplay(PrintStream err, boolean terminal) {
    this(err, terminal, System::nanoTime);
  }

  ProgressDisplay(PrintStream err, boolean terminal, LongSupplier nanoClock) {
    this.err = err;
    this.terminal = terminal;
    this.nanoClock = nanoClock;
    this.startNanos = nanoClock.getAsLong();
    this.shownNanos = startNanos;
  }

  /** Wraps a stream that may share the terminal, so that its text never lands on the progress. */
  public PrintStream sharing(PrintStream out) {
    if (!terminal) {
      return out;
    }
    return new PrintStream(
        new FilterOutputStream(out) {
          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            synchronized (ProgressDisplay.this) {
              erase();
              this.out.write(bytes, offset, length);
            }
          }
        },
        true);
  }

  @Override
  public synchronized void stepsPlanned(int steps) {
    plannedSteps = steps;
    startNanos = nanoClock.getAsLong();
  }

  @Override
  public synchronized void stepReached(int reached) {
    step = Math.max(step, reached);
    long now = nanoClock.getAsLong();
    if (now - shownNanos < (terminal ? TERMINAL_INTERVAL : LOG_INTERVAL).toNanos()) {
      return;
    }
    shownNanos = now;
    String line = describe((now - startNanos) / NANOS_PER_SECOND);
    err.print(terminal ? ERASE_LINE + line : line + System.lineSeparator());
    err.flush();
    lineOnScreen = terminal;
  }

  @Override
  public synchronized void warning(String message) {
    erase();
    err.println("warning: " + message);
  }

  /** Takes the progress line off the terminal. */
  @Override
  public void close() {
    erase();
  }

  private synchronized void erase() {
    if (lineOnScreen) {
      err.print(ERASE_LINE);
      err.flush();
      lineOnScreen = false;
    }
  }

  private String describe(double seconds) {
    if (step == 0 || step > plannedSteps) {
      return String.format(Locale.ROOT, "step %d, %.0f s", step, seconds);
    }
    long percent = 100L * step / plannedSteps;
    String done =
        String.format(
            Locale.ROOT, "step %d of %d (%d%%), %.0f s", step, plannedSteps, percent, seconds);
    long secondsLeft = Math.round(seconds * (plannedSteps - step) / step);
    return percent < MIN_PERCENT_TO_ESTIMATE ? done : done + ", about " + secondsLeft + " s left";
  }
}
