package dev.chareot.apps.internal.md.system;

import dev.chareot.runtime.TypeTag;

/** Takes what the engine hands out. The program's thread calls it, in the order of the steps. */
public interface Recorder {
  /** What a recorder must be given back to go on after a restart. It is plain data. */
  @TypeTag("md.recorder-progress")
  interface Progress {}

  /** How far the recording has come. */
  Progress progress();

  /** Goes on after a step, of whose stage so many are left, and forgets what was recorded later. */
  void resume(Progress progress, int step, int stepsLeft);

  /** The steps up to this one come from a checkpoint, and so say nothing of the run's speed. */
  void skipTimeUntil(int step);

  /** Comes before all else that a stage hands out. */
  void begin(Stage stage, int step);

  /**
   * Comes at the first and last step of a run or minimisation, and wherever {@link
   * Schedule#wantsEnergies}.
   */
  void energies(Measurement measurement);

  /**
   * Comes wherever {@link Schedule#wantsFrame}, except at a stage's first step, and after that
   * step's energies. The recorder neither keeps nor changes the arrays.
   */
  void frame(State state);

  /** Carries out an output stage. */
  void output(Stage.Output stage, State state);
}
