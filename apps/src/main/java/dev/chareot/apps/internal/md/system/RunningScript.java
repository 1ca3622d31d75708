package dev.chareot.apps.internal.md.system;

import java.util.List;

/**
 * A job's script, which goes on between the stages. The program's thread calls it, once it has
 * recorded all that came before.
 */
public interface RunningScript extends AutoCloseable {
  /** For a job whose stages are all that is left of its script. */
  RunningScript NONE = new RunningScript() {};

  /** Does the writes that follow a stage. */
  default void resume(ScriptStage.Resume stage) {}

  /** The stages that follow a {@link ScriptStage.Pause}; none if the job is over. */
  default List<ScriptStage> next(StepMeasurement measurement, PeriodicCell cell) {
    return List.of();
  }

  /** Throws the script's failure, if that was put off until the final state had been saved. */
  default void finish() {}

  @Override
  default void close() {}
}
