package dev.chareot.runtime;

import dev.chareot.machine.Timeline;
import dev.chareot.runtime.observation.Detail;
import dev.chareot.runtime.observation.PhaseView;
import dev.chareot.runtime.observation.Reading;
import dev.chareot.runtime.observation.RunSetup;
import dev.chareot.runtime.observation.TraceEvent;
import dev.chareot.runtime.observation.WorkerSample;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Tells two observers everything, in order. */
record ObserverPair(RunObserver first, RunObserver second) implements RunObserver {
  @Override
  public Detail detail() {
    Detail wanted = first.detail();
    return wanted.includes(second.detail()) ? wanted : second.detail();
  }

  @Override
  public void runStarted(RunSetup setup) {
    both(observer -> observer.runStarted(setup));
  }

  @Override
  public void regrouped(RunSetup setup, int step) {
    both(observer -> observer.regrouped(setup, step));
  }

  @Override
  public void inputDeclared(Path file) {
    both(observer -> observer.inputDeclared(file));
  }

  @Override
  public void outputDeclared(Path file) {
    both(observer -> observer.outputDeclared(file));
  }

  @Override
  public void checkpointed(int step, long bytes, double milliseconds) {
    both(observer -> observer.checkpointed(step, bytes, milliseconds));
  }

  @Override
  public void stepsPlanned(int steps) {
    both(observer -> observer.stepsPlanned(steps));
  }

  @Override
  public void stepReached(int step) {
    both(observer -> observer.stepReached(step));
  }

  @Override
  public void phaseEnded(Phase phase) {
    both(observer -> observer.phaseEnded(phase));
  }

  @Override
  public void phaseSeen(PhaseView view) {
    both(observer -> observer.phaseSeen(view));
  }

  @Override
  public void balanced(int step, int migrations, double milliseconds) {
    both(observer -> observer.balanced(step, migrations, milliseconds));
  }

  @Override
  public void sampled(WorkerSample sample) {
    both(observer -> observer.sampled(sample));
  }

  @Override
  public void published(Reading reading) {
    both(observer -> observer.published(reading));
  }

  @Override
  public void traced(List<TraceEvent> events) {
    both(observer -> observer.traced(events));
  }

  @Override
  public boolean wantsTimelines() {
    return first.wantsTimelines() || second.wantsTimelines();
  }

  @Override
  public void phaseCaptured(Phase phase, Timeline timeline) {
    both(observer -> observer.phaseCaptured(phase, timeline));
  }

  @Override
  public void warning(String message) {
    both(observer -> observer.warning(message));
  }

  @Override
  public void runFinished(RunReport<?> report) {
    both(observer -> observer.runFinished(report));
  }

  @Override
  public void runFailed(Throwable failure) {
    both(observer -> observer.runFailed(failure));
  }

  private void both(Consumer<RunObserver> call) {
    call.accept(first);
    call.accept(second);
  }
}
