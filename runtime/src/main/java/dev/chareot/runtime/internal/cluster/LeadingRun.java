package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.internal.assembly.RunContext;
import dev.chareot.runtime.internal.model.RunAttempt;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.network.ClusterNetwork;
import dev.chareot.runtime.internal.replay.ProgramOutput;
import dev.chareot.runtime.observation.RunSetup;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a leader does around one run for the sake of its standbys: it tells them of the program's
 * files, and claims the result before anybody is given it.
 */
final class LeadingRun implements RunObserver {
  final ResultGate output;
  final boolean takenOver;

  private final RunConfiguration settings;
  private final ClusterNetwork network;
  private final StandbyRegistry standbys;
  private final RunFileLog files = new RunFileLog();
  private @Nullable ProgramOutput lastOutput;

  /** The first layout after a takeover, until the observer has been told from which step. */
  private volatile @Nullable RunSetup unannounced;

  /**
   * Begins a run.
   *
   * @param succession null unless the run is a former leader's
   */
  LeadingRun(
      RunConfiguration settings,
      RunTerms terms,
      @Nullable Succession succession,
      ClusterNetwork network,
      StandbyRegistry standbys) {
    this.settings = settings;
    this.network = network;
    this.standbys = standbys;
    this.takenOver = succession != null;
    this.output = new ResultGate(settings.out(), standbys::mayAnyTakeOver);
    standbys.beginRun(terms, files, succession == null ? null : succession.attempt());
  }

  /** The run's settings, with this object before its observer and its output. */
  RunConfiguration settings() {
    return new RunConfiguration(
        settings.machine(),
        settings.machineNamed(),
        settings.cluster(),
        settings.crossings(),
        settings.deployment(),
        settings.steps(),
        settings.placement(),
        settings.balancing(),
        settings.checkpoints(),
        settings.load(),
        settings.givenSeed(),
        settings.chaos(),
        settings.maxBacklogBytes(),
        new PrintStream(output, true, Charset.defaultCharset()),
        andThen(settings.observer()));
  }

  @Override
  public void runStarted(RunSetup setup) {
    unannounced = takenOver ? setup : null;
  }

  /** Called on the program's thread, before it runs the program. */
  void attemptBegins(RunContext run) {
    if (lastOutput != null) {
      output.attemptBegins(lastOutput.lines() - run.recovery().suppressedLines());
    }
    lastOutput = run.output();
    attemptChanged(run.attempt());
  }

  void attemptChanged(RunAttempt attempt) {
    standbys.attemptChanged(attempt);
    RunSetup first = unannounced;
    unannounced = null;
    if (first != null) {
      settings.observer().regrouped(first, attempt.firstStep());
    }
  }

  void setupEnded() {
    files.setupEnded();
    standbys.filesChanged();
  }

  @Override
  public void inputDeclared(Path file) {
    files.addInput(file);
    shareFiles();
  }

  @Override
  public void outputDeclared(Path file) {
    files.addOutput(file);
    shareFiles();
  }

  private void shareFiles() {
    if (files.isSettled()) {
      standbys.filesChanged();
    }
  }

  @Override
  public void runFinished(RunReport<?> report) {
    try {
      output.releaseAfter(network::claimResult);
    } catch (RunFailedException deposed) {
      settings.observer().runFailed(deposed);
      throw deposed;
    }
  }

  @Override
  public void warning(String message) {}
}
