package dev.chareot.runtime.internal.timeline;

import dev.chareot.machine.Move;
import dev.chareot.machine.Prediction;
import dev.chareot.machine.Timeline;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.model.RunConfiguration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** Makes and replays each phase's timeline, beside the run. Only the root submits phases. */
public final class PhasePredictor {
  private final RunConfiguration settings;
  private volatile CompletableFuture<?> last = CompletableFuture.completedFuture(true);

  public PhasePredictor(RunConfiguration settings) {
    this.settings = settings;
  }

  /** Waits for the phase before, so that logs cannot pile up, and starts on this one. */
  public void submit(
      Phase phase,
      CapturedPhase captured,
      int[] processors,
      List<Move> moves,
      Consumer<Prediction> result) {
    await();
    last =
        CompletableFuture.runAsync(
            () -> predict(phase, TimelineAssembler.of(captured), processors, moves, result),
            PhasePredictor::startThread);
    if (captured.capturedShare() < 1) {
      settings
          .observer()
          .warning(
              "the timeline of the phase at step %d holds only the first %.1f%% of its tasks; a prediction scales them up"
                  .formatted(phase.step(), 100 * captured.capturedShare()));
    }
  }

  /** Waits until every phase that has ended has its prediction. */
  public void await() {
    try {
      last.join();
    } catch (CompletionException failed) {
      throw failed.getCause() instanceof RunFailedException known
          ? known
          : new RunFailedException(
              "a phase's prediction failed: " + failed.getCause(), failed.getCause());
    }
  }

  /** Lets an observer have the phases that ended before a run failed. */
  public void letFinish() {
    last.handle((done, failure) -> true).join();
  }

  private void predict(
      Phase phase,
      Timeline timeline,
      int[] processors,
      List<Move> moves,
      Consumer<Prediction> result) {
    settings
        .machine()
        .network()
        .filter(network -> settings.predictsSteps())
        .map(network -> network.predict(timeline, processors, moves))
        .ifPresent(result);
    if (settings.observer().wantsTimelines()) {
      settings.observer().phaseCaptured(phase, timeline);
    }
  }

  private static void startThread(Runnable work) {
    Thread thread = new Thread(work, "chareot-prediction");
    thread.setDaemon(true);
    thread.start();
  }
}
