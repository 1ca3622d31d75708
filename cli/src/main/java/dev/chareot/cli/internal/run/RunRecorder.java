package dev.chareot.cli.internal.run;

import static java.util.Objects.requireNonNull;

import dev.chareot.balancers.files.Recording;
import dev.chareot.cli.internal.console.InputErrors;
import dev.chareot.cli.internal.workbench.RecordedTimeline;
import dev.chareot.machine.Machine;
import dev.chareot.machine.Timeline;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.observation.Detail;
import dev.chareot.runtime.observation.PhaseView;
import dev.chareot.runtime.observation.RunSetup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Saves each phase of a run when its timeline is ready, which is while the run goes on. */
final class RunRecorder implements RunObserver {
  private final Path folder;
  private final Map<Integer, Unsaved> unsaved = new ConcurrentHashMap<>();
  private volatile @Nullable Recording recording;
  private volatile int nextStep;
  private volatile @Nullable Machine machine;
  private volatile @Nullable IOException failure;

  private record Unsaved(PhaseView view, Machine machine) {}

  /**
   * Refuses a folder that cannot take a recording. A restart adds to the one that is there, which
   * is checked when the machine is known.
   */
  RunRecorder(Path folder, boolean restarts) {
    this.folder = folder;
    if (!restarts) {
      recording = InputErrors.of("--record: ", () -> new Recording(folder));
    }
  }

  @Override
  public Detail detail() {
    return Detail.SAMPLES;
  }

  @Override
  public boolean wantsTimelines() {
    return true;
  }

  @Override
  public void runStarted(RunSetup setup) {
    machine = setup.machine();
    if (recording == null) {
      recording = InputErrors.of("--record: ", () -> Recording.continuing(folder, setup.machine()));
    }
  }

  @Override
  public void regrouped(RunSetup setup, int step) {
    machine = setup.machine();
  }

  @Override
  public void phaseSeen(PhaseView view) {
    // After a rollback some steps are taken again, and those are in the recording already.
    if (view.finished() && view.phase().step() >= nextStep) {
      nextStep = view.phase().step() + view.phase().steps();
      unsaved.put(view.phase().step(), new Unsaved(view, requireNonNull(machine)));
    }
  }

  @Override
  public void phaseCaptured(Phase phase, Timeline timeline) {
    Unsaved seen = unsaved.remove(phase.step());
    if (seen != null && failure == null) {
      save(seen.view(), seen.machine(), timeline);
    }
  }

  @Override
  public void warning(String message) {}

  /** Fails unless every phase was saved. */
  void requireSaved() {
    IOException failed = failure;
    if (failed != null) {
      throw new RunFailedException(
          "--record: cannot write in %s: %s".formatted(folder, failed.getMessage()), null);
    }
  }

  private void save(PhaseView view, Machine ranOn, Timeline timeline) {
    double[] loads = IntStream.range(0, view.graph().chares()).mapToDouble(view::load).toArray();
    Phase phase = view.phase();
    try {
      requireNonNull(recording)
          .add(
              new Recording.Entry(
                  ranOn, phase.step(), phase.steps(), view.graph(), loads, view.mapping()),
              Map.of(RecordedTimeline.KIND, timeline::write));
    } catch (IOException failed) {
      failure = failed;
    }
  }
}
