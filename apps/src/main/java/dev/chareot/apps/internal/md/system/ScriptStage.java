package dev.chareot.apps.internal.md.system;

/** One command of a job's script. Each starts from the state that the one before it left. */
public sealed interface ScriptStage {
  /** The number of steps that the stage takes. */
  default int steps() {
    return 0;
  }

  /** A run of dynamics. With no steps it only evaluates the energies. */
  record Run(int steps, StageConditions conditions) implements ScriptStage {}

  /** Energy minimisation, which leaves the velocities at zero. */
  record Minimize(int steps, StageConditions conditions) implements ScriptStage {}

  /** Draws new velocities from the Maxwell distribution. */
  record ReinitVelocities(double kelvin) implements ScriptStage {}

  /** Saves the state in files whose names start with {@code name}. */
  record Output(String name) implements ScriptStage {}
}
