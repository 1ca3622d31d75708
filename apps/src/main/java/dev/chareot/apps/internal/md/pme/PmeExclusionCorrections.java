package dev.chareot.apps.internal.md.pme;

import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.ExclusionList;
import dev.chareot.apps.internal.md.system.ForceRange;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.PhysicalConstants;
import dev.chareot.apps.internal.md.system.PotentialEnergies;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The Ewald exclusion corrections. The reciprocal sum includes every pair, so these subtract its
 * share for the pairs that are excluded or scaled.
 *
 * @param strength for each pair, the part of its product of charges to subtract, times Coulomb's
 *     constant
 */
public record PmeExclusionCorrections(int[] atoms, double[] strength, EwaldErfTable erfTable)
    implements BondedTerms {
  private static final int ROW = 3;

  public static PmeExclusionCorrections of(
      MolecularSystem system, NonbondedSettings settings, EwaldErfTable erfTable) {
    ExclusionList exclusions = system.exclusions();
    double[] wanted = new double[exclusions.partners().length];
    int[] scaled = exclusions.scaledPairs();
    for (int i = 0; i < scaled.length; i += 2) {
      int low = Math.min(scaled[i], scaled[i + 1]);
      int high = Math.max(scaled[i], scaled[i + 1]);
      wanted[exclusions.find(low, high)] = settings.scale14();
    }
    double[] charge = system.atoms().charge();
    double coulomb = PhysicalConstants.COULOMB / settings.dielectric();
    IntStream.Builder pairs = IntStream.builder();
    DoubleStream.Builder strengths = DoubleStream.builder();
    for (int atom = 0; atom < charge.length; atom++) {
      for (int i = exclusions.start()[atom]; i < exclusions.start()[atom + 1]; i++) {
        int other = exclusions.partners()[i];
        double unwanted = (1 - wanted[i]) * coulomb * charge[atom] * charge[other];
        if (other > atom && unwanted != 0) {
          pairs.add(atom).add(other);
          strengths.add(unwanted);
        }
      }
    }
    return new PmeExclusionCorrections(
        pairs.build().toArray(), strengths.build().toArray(), erfTable);
  }

  /** A copy with only the pairs whose numbers pass a test. */
  public PmeExclusionCorrections only(IntPredicate wanted) {
    int[] kept = IntStream.range(0, count()).filter(wanted).toArray();
    return new PmeExclusionCorrections(
        atomsOf(kept), Arrays.stream(kept).mapToDouble(pair -> strength[pair]).toArray(), erfTable);
  }

  @Override
  public int arity() {
    return 2;
  }

  @Override
  public ForceRange range() {
    return ForceRange.LONG_RANGE;
  }

  @Override
  public void evaluate(
      int[] work, int rows, double[] positions, double[] forces, PotentialEnergies energies) {
    double energy = 0;
    for (int row = 0; row < ROW * rows; row += ROW) {
      int i = work[row + 1];
      int j = work[row + 2];
      double dx = positions[j] - positions[i];
      double dy = positions[j + 1] - positions[i + 1];
      double dz = positions[j + 2] - positions[i + 2];
      double r2 = dx * dx + dy * dy + dz * dz;
      double pull = strength[work[row]] * erfTable.repulsion(r2);
      energy -= strength[work[row]] * erfTable.energy(r2);
      VectorMath.add(forces, i, pull, dx, dy, dz);
      VectorMath.add(forces, j, -pull, dx, dy, dz);
    }
    energies.add(EnergyTerm.ELECT, energy);
  }
}
