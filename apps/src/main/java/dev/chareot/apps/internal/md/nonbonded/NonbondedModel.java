package dev.chareot.apps.internal.md.nonbonded;

import dev.chareot.apps.internal.md.decomposition.PatchGrid;
import dev.chareot.apps.internal.md.system.AtomProperties;
import dev.chareot.apps.internal.md.system.ForceRange;
import dev.chareot.apps.internal.md.system.LennardJonesTable;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.PotentialEnergies;

/**
 * The system and settings that a nonbonded kernel needs.
 *
 * @param cycleFs the time from the step at which patches exchange atoms to the last before the next
 * @param range the array of a {@code ForceSum} that the kernel's forces are added to
 */
public record NonbondedModel(
    MolecularSystem system,
    NonbondedSettings settings,
    PairPotential potential,
    PatchGrid grid,
    double cycleFs,
    ForceRange range) {

  /** Adds the energy of two atoms, and returns their repulsive force divided by their distance. */
  public double evaluate(int first, int second, double r2, PotentialEnergies energies) {
    AtomProperties atoms = system.atoms();
    LennardJonesTable table = system.lennardJones();
    int types = table.pair(atoms.type()[first], atoms.type()[second]);
    double charges = atoms.charge()[first] * atoms.charge()[second];
    return potential.evaluate(r2, charges, table.rmin()[types], table.depth()[types], energies);
  }

  /**
   * Whether a displacement is its own minimum image. Only that image of a bonded pair is excluded;
   * in a small cell the others can be within the cutoff too.
   */
  public boolean isNearestImage(double dx, double dy, double dz, double[] cellScale) {
    return grid.lattice().isNearestImage(dx / cellScale[0], dy / cellScale[1], dz / cellScale[2]);
  }
}
