package dev.chareot.apps.internal.md.nonbonded;

import dev.chareot.apps.internal.md.decomposition.PatchGrid;
import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.apps.internal.md.system.AtomProperties;
import dev.chareot.apps.internal.md.system.CellLattice;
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
   * The cell at a patch's step. Only a bonded pair's nearest image in it is excluded; in a small
   * cell the others can be within the cutoff too.
   */
  public CellLattice latticeOf(PatchPositions patch) {
    return grid.lattice().scaled(patch.cellScale());
  }
}
