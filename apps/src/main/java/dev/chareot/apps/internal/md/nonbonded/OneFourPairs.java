package dev.chareot.apps.internal.md.nonbonded;

import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.ForceRange;
import dev.chareot.apps.internal.md.system.LennardJonesTable;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.PotentialEnergies;
import dev.chareot.apps.internal.md.system.VectorMath;

/** The scaled 1-4 pairs. The bonds determine them, so they are evaluated with the bonded terms. */
public record OneFourPairs(MolecularSystem system, PairPotential potential, double scale)
    implements BondedTerms {
  @Override
  public int arity() {
    return 2;
  }

  @Override
  public ForceRange range() {
    return ForceRange.SHORT_RANGE;
  }

  @Override
  public int[] atoms() {
    return system.exclusions().scaledPairs();
  }

  @Override
  public void evaluate(
      int[] work, int rows, double[] positions, double[] forces, PotentialEnergies energies) {
    int[] pairs = atoms();
    int[] type = system.atoms().type();
    double[] charge = system.atoms().charge();
    LennardJonesTable table = system.lennardJones();
    for (int row = 0; row < 3 * rows; row += 3) {
      int first = pairs[2 * work[row]];
      int second = pairs[2 * work[row] + 1];
      int i = work[row + 1];
      int j = work[row + 2];
      double dx = positions[j] - positions[i];
      double dy = positions[j + 1] - positions[i + 1];
      double dz = positions[j + 2] - positions[i + 2];
      int types = table.pair(type[first], type[second]);
      double repulsion =
          potential.evaluate(
              dx * dx + dy * dy + dz * dz,
              scale * charge[first] * charge[second],
              table.rmin14()[types],
              table.depth14()[types],
              energies);
      VectorMath.add(forces, j, repulsion, dx, dy, dz);
      VectorMath.add(forces, i, -repulsion, dx, dy, dz);
    }
  }
}
