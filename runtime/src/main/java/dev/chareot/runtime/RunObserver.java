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

/**
 * Watches a run. Calls come from several threads, the workers' among them, so they should be quick.
 */
public interface RunObserver {
  /** The program will take this many steps. */
  default void stepsPlanned(int steps) {}

  /** Some chare has finished this step. Not every step is reported. */
  default void stepReached(int step) {}

  /** A phase is over. */
  default void phaseEnded(Phase phase) {}

  /** Something is amiss, but the run goes on. By default it is printed on standard error. */
  default void warning(String message) {
    System.err.println("warning: " + message);
  }

  /**
   * How closely to watch. It is asked when a run starts, and after each batch of a trace, so that
   * an observer can end a trace by asking for less.
   */
  default Detail detail() {
    return Detail.PROGRESS;
  }

  /** A run begins. This comes before everything else about it, but for some warnings. */
  default void runStarted(RunSetup setup) {}

  /**
   * A JVM has come or gone, and the run goes on from this step, which may be one that it had
   * passed. The workers have changed and, unless a machine was named and nobody claims its nodes,
   * so may the processors.
   */
  default void regrouped(RunSetup setup, int step) {}

  /**
   * The program has declared an {@linkplain Job#input input}, or has an argument that names this
   * file. An observer that would write to it refuses the run with a {@link BadInputException}.
   */
  default void inputDeclared(Path file) {}

  /**
   * The program has declared an {@linkplain Job#output output}, which an observer may refuse too.
   */
  default void outputDeclared(Path file) {}

  /** A checkpoint has been taken. */
  default void checkpointed(int step, long bytes, double milliseconds) {}

  /** The chares that a balancing point moves have all arrived. */
  default void balanced(int step, int migrations, double milliseconds) {}

  /**
   * From {@link Detail#SAMPLES} on: a phase that has just ended or, now and then, an estimate of
   * one that is under way.
   */
  default void phaseSeen(PhaseView view) {}

  /** From {@link Detail#SAMPLES} on: each worker's news, four times a second and at the end. */
  default void sampled(WorkerSample sample) {}

  /** From {@link Detail#SAMPLES} on: the program has set a gauge or added to a counter. */
  default void published(Reading reading) {}

  /** From {@link Detail#MOVES} on: a batch of one worker's trace. */
  default void traced(List<TraceEvent> events) {}

  /** Whether to be given {@linkplain #phaseCaptured timelines}. It must not change during a run. */
  default boolean wantsTimelines() {
    return false;
  }

  /**
   * The tasks and messages of a phase that has ended, over the vertices of its {@linkplain
   * PhaseView#graph graph}. Calls come one at a time, from a thread that runs no chares.
   */
  default void phaseCaptured(Phase phase, Timeline timeline) {}

  /** The run has succeeded. */
  default void runFinished(RunReport<?> report) {}

  /** The run has failed, and is about to throw this. */
  default void runFailed(Throwable failure) {}

  /** An observer that tells this one and then another, in the detail that either asks for. */
  default RunObserver andThen(RunObserver next) {
    return new ObserverPair(this, next);
  }
}
