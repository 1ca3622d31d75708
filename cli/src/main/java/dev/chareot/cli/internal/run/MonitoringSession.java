package dev.chareot.cli.internal.run;

import dev.chareot.cli.internal.console.CommandFailure;
import dev.chareot.cli.internal.console.SocketAddresses;
import dev.chareot.cli.internal.output.OutputFile;
import dev.chareot.monitoring.Dashboard;
import dev.chareot.monitoring.RunPage;
import dev.chareot.monitoring.RunTrace;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.observation.RunSetup;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The dashboard, report and trace of one run. Each is made only if its flag is given, so that other
 * runs do not load their libraries.
 */
final class MonitoringSession implements AutoCloseable {
  private final MonitoringFlags flags;
  private final PrintStream err;
  private final List<RunObserver> observers = new ArrayList<>();
  private final Queue<Runnable> unwritten = new ArrayDeque<>();
  private final @Nullable Dashboard dashboard;
  private volatile boolean started;

  /** Checks the flags and opens the dashboard's port, so that any mistake shows before the run. */
  MonitoringSession(MonitoringFlags flags, RunOutputs outputs, String app, PrintStream err) {
    flags.check();
    this.flags = flags;
    this.err = err;
    String name = Objects.requireNonNullElse(flags.name, app);
    RunPage page = flags.report == null && flags.dashboard == null ? null : new RunPage(name);
    if (page != null) {
      outputs.report.ifPresent(file -> unwritten.add(() -> file.write(page.html())));
    }
    outputs.trace.ifPresent(file -> trace(new RunTrace(name, flags.traceLimitBytes()), file));
    dashboard = page == null || flags.dashboard == null ? null : serve(page, flags.dashboard);
    if (page != null) {
      observers.add(dashboard == null ? page : dashboard.observer());
    }
  }

  private void trace(RunTrace trace, OutputFile file) {
    observers.add(trace);
    unwritten.add(
        () ->
            file.write(
                out -> {
                  if (!trace.writeTo(out)) {
                    err.println("warning: the trace is full, and ends early; see --trace-limit");
                  }
                }));
  }

  private Dashboard serve(RunPage page, String address) {
    Dashboard serving;
    try {
      serving = Dashboard.start(page, SocketAddresses.parse("--dashboard", address), flags.hosts);
    } catch (IOException refused) {
      throw new BadInputException(
          "--dashboard: cannot listen on %s: %s".formatted(address, refused.getMessage()));
    } catch (IllegalArgumentException refused) {
      throw new BadInputException("--dashboard-allow-host: " + refused.getMessage());
    }
    err.println("dashboard: " + serving.uri());
    return serving;
  }

  void add(RunObserver observer) {
    observers.add(observer);
  }

  /** Returns an observer that calls {@code first}, and then the observers of this session. */
  RunObserver appendTo(RunObserver first) {
    RunObserver noteStart =
        new RunObserver() {
          @Override
          public void runStarted(RunSetup setup) {
            started = true;
          }

          @Override
          public void warning(String message) {}
        };
    return observers.stream().reduce(first, RunObserver::andThen).andThen(noteStart);
  }

  /**
   * Does the run, writes the files however it ends, and then keeps the dashboard up if asked to.
   */
  void runAndWrite(Runnable run) {
    Thread onSignal = new Thread(this::writeOrWarn, "chareot-write-reports");
    Runtime.getRuntime().addShutdownHook(onSignal);
    try {
      run.run();
      writeFiles();
    } catch (BadInputException refused) {
      // Nothing ran, so an earlier report must not be replaced with an empty one.
      throw refused;
    } catch (RuntimeException | Error failure) {
      writeOrWarn();
      hold(CommandFailure.PREFIX + CommandFailure.of(failure).message() + "\n");
      throw failure;
    } finally {
      removeHook(onSignal);
    }
    hold("");
  }

  /** Leaves the files as they are, however the run ends. */
  synchronized void writeNoFiles() {
    unwritten.clear();
  }

  private static void removeHook(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // A signal came first, and the hook is already running.
    }
  }

  /**
   * Writes each file once. It is synchronized, so that the shutdown hook waits for a write in
   * progress.
   */
  private synchronized void writeFiles() {
    while (started && !unwritten.isEmpty()) {
      unwritten.remove().run();
    }
  }

  /** Writes the files, and only warns of errors, so that they do not hide the run's own failure. */
  private void writeOrWarn() {
    try {
      writeFiles();
    } catch (RunFailedException unwritable) {
      err.println("warning: " + unwritable.getMessage());
      writeOrWarn();
    }
  }

  private void hold(String failureNotice) {
    if (dashboard == null || !flags.hold) {
      return;
    }
    err.println(
        failureNotice + "dashboard: still at " + dashboard.uri() + "; press Ctrl-C to stop");
    try {
      Thread.currentThread().join();
    } catch (InterruptedException released) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    if (dashboard != null) {
      dashboard.close();
    }
  }
}
