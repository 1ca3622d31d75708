package dev.chareot.apps.internal.md.system;

import dev.chareot.runtime.TypeTag;
import java.util.List;

/**
 * Receives a simulation's energies and frames. The program's thread calls it, in the order of the
 * steps.
 */
public interface OutputRecorder {
  /** The plain data that a checkpoint saves so that a recorder can continue after a restart. */
  @TypeTag("md.recorder-progress")
  interface Progress {}

  /** The recorder's state so far, for a checkpoint. */
  Progress progress();

  /**
   * Continues from a checkpoint taken after {@code step}, with {@code stepsLeft} steps of its stage
   * to go. Whatever was recorded after that step is discarded.
   */
  void resume(Progress progress, int step, int stepsLeft);

  /**
   * Leaves the steps up to this one out of the timing, because a restart replays them from a
   * checkpoint instead of computing them.
   */
  void skipTimeUntil(int step);

  /** Learns of stages that the script has asked for during the run, and that start at a step. */
  void extend(List<ScriptStage> stages, int step);

  /** Announces a stage, before any of its energies or frames. */
  void begin(ScriptStage stage, int step);

  /**
   * Records the energies at the first and last step of a run or minimisation, and at each step for
   * which {@link OutputSchedule#wantsEnergies} holds.
   */
  void energies(StepMeasurement measurement);

  /** Records the group force at each multiple of its interval, before that step's energies. */
  void groupForce(int step, GroupForce.Reading reading);

  /**
   * Records a frame at each step for which {@link OutputSchedule#wantsFrame} holds, except a
   * stage's first. It follows that step's energies. The recorder neither keeps nor changes the
   * arrays.
   */
  void frame(SystemState state);

  /** Writes the state files that an output stage asks for. */
  void output(ScriptStage.Output stage, SystemState state);
}
