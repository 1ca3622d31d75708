package dev.chareot.cli.internal.run;

import dev.chareot.apps.BundledPrograms;
import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.output.OutputFile;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shows one run: its progress and monitors while it goes on, and then its result. */
final class RunPresenter implements AutoCloseable {
  private static final int LONGEST_RESULT = 400;

  private final String app;
  private final ConsoleStreams streams;
  private final @Nullable OutputFile json;
  private final @Nullable RunRecorder recorder;
  private final MonitoringSession monitors;

  RunPresenter(
      String app,
      ResultFlags flags,
      RunOutputs outputs,
      @Nullable RunRecorder recorder,
      ConsoleStreams streams) {
    this.app = app;
    this.streams = streams;
    this.json = outputs.json.orElse(null);
    this.recorder = recorder;
    this.monitors = new MonitoringSession(flags.monitoring, outputs, app, streams.err());
    monitors.add(outputs);
    if (recorder != null) {
      monitors.add(recorder);
    }
  }

  /** Does a run under a display of its progress, and writes the monitors' files however it ends. */
  void present(Consumer<ProgressDisplay> run) {
    monitors.runAndWrite(
        () -> {
          try (ProgressDisplay progress = new ProgressDisplay(streams.err(), streams.terminal())) {
            run.accept(progress);
          }
        });
  }

  /**
   * Makes a run print beside its progress, and be seen by that, another observer and the monitors.
   */
  void attach(Settings settings, ProgressDisplay progress, RunObserver other) {
    settings.observer(monitors.appendTo(progress.andThen(other)));
    settings.out(progress.sharing(streams.out()));
  }

  /** Does a run. A leader that is deposed leaves its files to the standby, which may share them. */
  RunReport<?> lead(Chareot chareot, Supplier<RunReport<?>> run) {
    try {
      return run.get();
    } finally {
      if (chareot.isDeposed()) {
        monitors.writeNoFiles();
      }
    }
  }

  /** Takes the progress away, and gives the result. */
  void show(RunReport<?> report, ProgressDisplay progress) {
    progress.close();
    // A bundled program prints its result in its own way.
    if (json == null && report.result() != null && !BundledPrograms.names().contains(app)) {
      streams.out().println("result: " + brief(report.result()));
    }
    streams.out().println();
    streams.out().print(PhaseTable.of(report));
    streams.out().flush();
    writeJson(report);
    if (recorder != null) {
      recorder.requireSaved();
    }
  }

  void writeJson(RunReport<?> report) {
    if (json != null) {
      json.write(toJson(report));
    }
  }

  private static String brief(Object result) {
    String array = Arrays.deepToString(new Object[] {result});
    String text = array.substring(1, array.length() - 1);
    return text.length() <= LONGEST_RESULT
        ? text
        : text.substring(0, LONGEST_RESULT) + "... (--json has it all)";
  }

  private String toJson(RunReport<?> report) {
    try {
      return RunJson.of(app, report);
    } catch (IllegalArgumentException unfit) {
      throw new RunFailedException("--json: " + unfit.getMessage(), null);
    }
  }

  @Override
  public void close() {
    monitors.close();
  }
}
