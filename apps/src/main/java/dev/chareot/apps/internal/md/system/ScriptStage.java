package dev.chareot.apps.internal.md.system;

import java.util.Optional;

/** One command of a job's script. Each starts from the state that the one before it left. */
public sealed interface ScriptStage {
  /** The number of steps that the stage takes. */
  default int steps() {
    return 0;
  }

  /** The conditions of a stage that evaluates energies. */
  static Optional<StageConditions> conditionsOf(ScriptStage stage) {
    if (stage instanceof Run run) {
      return Optional.of(run.conditions());
    }
    return stage instanceof Minimize minimize
        ? Optional.of(minimize.conditions())
        : Optional.empty();
  }

  /** A run of dynamics. With no steps it only evaluates the energies. */
  record Run(int steps, StageConditions conditions) implements ScriptStage {}

  /** Energy minimisation, which leaves the velocities at zero. */
  record Minimize(int steps, StageConditions conditions) implements ScriptStage {}

  /** Draws new velocities from the Maxwell distribution. */
  record ReinitVelocities(double kelvin) implements ScriptStage {}

  /** Multiplies every velocity by a factor. */
  record RescaleVelocities(double factor) implements ScriptStage {}

  /** Lets the {@link RunningScript} do what follows so many of its stages. The chares go on. */
  record Resume(int stagesDone) implements ScriptStage {}

  /**
   * The chares wait until the {@link RunningScript} has seen their results, and gives them more
   * stages. Any that follow this one in a plan are for the end of the script.
   */
  record Pause(StageConditions conditions) implements ScriptStage {}

  /**
   * Saves the state in files whose names start with {@code name}.
   *
   * @param renumbering as in {@link OutputChanges}
   */
  record Output(String name, int renumbering) implements ScriptStage {
    public Output(String name) {
      this(name, 0);
    }
  }
}
