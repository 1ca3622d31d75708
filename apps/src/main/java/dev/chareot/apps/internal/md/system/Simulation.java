package dev.chareot.apps.internal.md.system;

import java.util.List;

/**
 * Everything needed to run a job: the system, its settings, its initial state and its stages.
 *
 * @param stages in order, with at least one {@link ScriptStage.Run} or {@link ScriptStage.Minimize}
 */
public record Simulation(
    MolecularSystem system,
    NonbondedSettings nonbonded,
    DynamicsSettings dynamics,
    SystemState start,
    List<ScriptStage> stages,
    OutputSchedule schedule) {

  public SimulationModel model() {
    return new SimulationModel(system, nonbonded, dynamics, start.step(), stages, schedule);
  }

  /** The steps of all the stages together. */
  public int steps() {
    return stages.stream().mapToInt(ScriptStage::steps).sum();
  }

  public int lastStep() {
    return start.step() + steps();
  }

  public double[] positions() {
    return start.positions();
  }

  public double[] velocities() {
    return start.velocities();
  }
}
