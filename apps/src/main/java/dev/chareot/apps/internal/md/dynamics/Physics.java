package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.constraints.RigidGroups;
import dev.chareot.apps.internal.md.system.Conditions;
import dev.chareot.apps.internal.md.system.DynamicsSettings;
import dev.chareot.apps.internal.md.system.Lattice;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.Simulation;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The constants that the motion of every patch follows.
 *
 * @param fixed the atoms that are fixed while the conditions hold them
 */
public record Physics(
    MolecularSystem system,
    DynamicsSettings settings,
    Timeline timeline,
    Lattice lattice,
    RigidGroups rigid,
    BitSet fixed) {

  public static Physics of(Simulation simulation) {
    MolecularSystem system = simulation.system();
    BitSet fixed = new BitSet();
    Arrays.stream(system.anchors().fixedAtoms()).forEach(fixed::set);
    return new Physics(
        system,
        simulation.dynamics(),
        new Timeline(simulation),
        new Lattice(system.cell()),
        RigidGroups.find(system, simulation.dynamics().rigidBonds()),
        fixed);
  }

  BitSet fixedUnder(Conditions conditions) {
    return conditions.holdsFixedAtoms() ? fixed : new BitSet();
  }

  /** Whether the group pressure takes a heavy atom and its hydrogens as one. */
  boolean hasGroups() {
    return settings.hydrogenGroups() || rigid.any();
  }

  /** Whether the piston moves groups rather than atoms. Stretching a rigid bond is no option. */
  boolean pushesGroups() {
    return settings.groupPressure() || rigid.any();
  }
}
