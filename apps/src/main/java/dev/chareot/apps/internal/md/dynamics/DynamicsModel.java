package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.constraints.RigidGroups;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.DynamicsSettings;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.PistonSettings;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.SimulationModel;
import dev.chareot.apps.internal.md.system.StageConditions;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The constants that the integration of every patch uses.
 *
 * @param fixed the atoms that are fixed in the stages whose conditions hold them
 * @param migrationLeader for each atom, the one that decides its patch
 */
public record DynamicsModel(
    MolecularSystem system,
    DynamicsSettings settings,
    StepSchedule schedule,
    CellLattice lattice,
    RigidGroups rigid,
    BitSet fixed,
    int[] migrationLeader) {

  public static DynamicsModel of(SimulationModel simulation) {
    MolecularSystem system = simulation.system();
    BitSet fixed = new BitSet();
    Arrays.stream(system.externalConstraints().fixedAtoms()).forEach(fixed::set);
    return new DynamicsModel(
        system,
        simulation.dynamics(),
        new StepSchedule(simulation),
        new CellLattice(system.cell()),
        RigidGroups.find(system, simulation.dynamics().rigidBonds()),
        fixed,
        system.migrationLeaders());
  }

  /** The same model, with the stages that follow its pause. */
  public DynamicsModel continuedWith(List<ScriptStage> stages) {
    return new DynamicsModel(
        system,
        settings,
        schedule.continuedWith(stages, settings),
        lattice,
        rigid,
        fixed,
        migrationLeader);
  }

  BitSet fixedUnder(StageConditions conditions) {
    return conditions.holdsFixedAtoms() ? fixed : new BitSet();
  }

  /** Whether the group pressure treats a heavy atom and its hydrogens as one particle. */
  boolean hasGroups() {
    return settings.hydrogenGroups() || rigid.any();
  }

  /**
   * Whether a stage's barostat moves whole groups rather than atoms. With rigid bonds it must,
   * since it cannot stretch them.
   */
  boolean scalesGroups(StageStep stageStep) {
    PistonSettings piston = schedule.conditions(stageStep).piston();
    return rigid.any() || (piston != null && piston.groupPressure());
  }
}
