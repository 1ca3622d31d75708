package dev.chareot.cli.internal.run;

import static dev.chareot.cli.internal.run.ClusterLines.count;

import dev.chareot.cli.internal.console.ProgressTimer;
import dev.chareot.cli.internal.console.StatusLine;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.observation.RunSetup;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.LongSupplier;

/** Shows how far a run has come, and its warnings. Any thread may call it. */
final class ProgressDisplay implements RunObserver, AutoCloseable {
  private static final Duration TERMINAL_INTERVAL = Duration.ofMillis(200);
  private static final Duration LOG_INTERVAL = Duration.ofSeconds(2);
  private static final double NANOS_PER_SECOND = 1e9;

  /**
   * The time left is estimated only after this share of the steps, since start-up would distort it
   * earlier.
   */
  private static final int MIN_PERCENT_TO_ESTIMATE = 10;

  private final StatusLine line;
  private final Duration interval;
  private final LongSupplier nanoClock;
  private final ProgressTimer timer;
  private long startNanos;
  private long shownNanos;
  private long nextCheckpointLineNanos;
  private int plannedSteps;
  private int step;
  private List<String> layout = List.of();

  /**
   * Creates a display.
   *
   * @param terminal whether to rewrite one line, and not to add a plain line now and then
   */
  ProgressDisplay(PrintStream err, boolean terminal) {
    this(err, terminal, System::nanoTime);
  }

  ProgressDisplay(PrintStream err, boolean terminal, LongSupplier nanoClock) {
    this.line = new StatusLine(err, terminal);
    this.interval = terminal ? TERMINAL_INTERVAL : LOG_INTERVAL;
    this.nanoClock = nanoClock;
    this.startNanos = nanoClock.getAsLong();
    this.shownNanos = startNanos;
    this.nextCheckpointLineNanos = startNanos;
    this.timer = new ProgressTimer(terminal, this::refresh);
  }

  /** Wraps a stream that may share the terminal, so that its text never lands on the progress. */
  PrintStream sharing(PrintStream out) {
    return line.sharing(out);
  }

  @Override
  public synchronized void runStarted(RunSetup setup) {
    noteLayout(setup);
  }

  @Override
  public synchronized void stepsPlanned(int steps) {
    plannedSteps = steps;
    startNanos = nanoClock.getAsLong();
  }

  @Override
  public synchronized void stepReached(int reached) {
    step = Math.max(step, reached);
    refresh();
  }

  /**
   * Shows the progress if it is due. The timer calls this too, since steps may be long or absent.
   */
  synchronized void refresh() {
    long now = nanoClock.getAsLong();
    if (now - shownNanos >= interval.toNanos()) {
      shownNanos = now;
      line.show(describe((now - startNanos) / NANOS_PER_SECOND));
    }
  }

  @Override
  public synchronized void regrouped(RunSetup setup, int from) {
    step = from;
    note(
        "cluster: going on from step %d with %s and %s"
            .formatted(from, count(setup.jvms(), "JVM"), count(setup.workers(), "worker")));
    noteLayout(setup);
  }

  private void noteLayout(RunSetup setup) {
    List<String> lines = ClusterLines.of(setup.cluster());
    if (!lines.equals(layout)) {
      layout = lines;
      lines.forEach(text -> note("cluster: " + text));
    }
  }

  /** Frequent checkpoints would flood a log, so only some get a line. */
  @Override
  public synchronized void checkpointed(int at, long bytes, double milliseconds) {
    long now = nanoClock.getAsLong();
    if (now - nextCheckpointLineNanos >= 0) {
      nextCheckpointLineNanos = now + LOG_INTERVAL.toNanos();
      note(
          String.format(
              Locale.ROOT, "checkpoint: step %d, %,d bytes in %.0f ms", at, bytes, milliseconds));
    }
  }

  /** Prints a permanent line, which the progress line does not overwrite. */
  void note(String text) {
    line.println(text);
  }

  @Override
  public void warning(String message) {
    line.println("warning: " + message);
  }

  /** Takes the progress line off the terminal. */
  @Override
  public void close() {
    timer.close();
    line.close();
  }

  private String describe(double seconds) {
    if (step == 0) {
      return String.format(Locale.ROOT, "running, %.0f s", seconds);
    }
    if (step > plannedSteps) {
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
