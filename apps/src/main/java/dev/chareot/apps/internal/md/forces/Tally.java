package dev.chareot.apps.internal.md.forces;

import dev.chareot.apps.internal.md.system.Energies;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;
import java.util.List;

/**
 * Energies in fixed point, and the counts that show whether a step's forces can be trusted.
 *
 * <p>Its virial is what a patch cannot get by summing position times force: the mesh's, and that of
 * forces which acted on an atom's image.
 */
@TypeTag("md.energy-sums")
@SuppressWarnings("EnumOrdinal") // A flat array is what travels.
public final class Tally {
  private static final List<EnergyTerm> TERMS = List.of(EnergyTerm.values());
  private static final int VIRIAL = TERMS.size();
  private static final double UNITS_PER_ENERGY = 0x1p22;
  private static final double MAX_ENERGY = 1e10;

  @MemberTag(1)
  private final long[] sums = new long[VIRIAL + 3];

  @MemberTag(2)
  private long bondedTerms;

  @MemberTag(3)
  private boolean overflow;

  @MemberTag(4)
  private boolean undefined;

  public void addPotential(Energies energies) {
    for (int i = 0; i < VIRIAL; i++) {
      sums[i] += toFixedPoint(energies.get(TERMS.get(i)));
    }
  }

  public void addPotential(EnergyTerm term, double energy) {
    sums[term.ordinal()] += toFixedPoint(energy);
  }

  public void addVirial(int axis, double virial) {
    sums[VIRIAL + axis] += toFixedPoint(virial);
  }

  public void addVirial(double[] virial) {
    for (int axis = 0; axis < 3; axis++) {
      addVirial(axis, virial[axis]);
    }
  }

  public void addBondedTerms(int count) {
    bondedTerms += count;
  }

  void markOverflow(double value) {
    overflow = true;
    undefined |= Double.isNaN(value);
  }

  public Tally add(Tally other) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += other.sums[i];
    }
    bondedTerms += other.bondedTerms;
    overflow |= other.overflow;
    undefined |= other.undefined;
    return this;
  }

  void clear() {
    Arrays.fill(sums, 0);
    bondedTerms = 0;
    overflow = false;
    undefined = false;
  }

  public double potential(EnergyTerm term) {
    return sums[term.ordinal()] / UNITS_PER_ENERGY;
  }

  public double virial(int axis) {
    return sums[VIRIAL + axis] / UNITS_PER_ENERGY;
  }

  /** How many bonded terms were listed. */
  public long bondedTerms() {
    return bondedTerms;
  }

  /** Whether some force or energy was too large for fixed point, or not a number. */
  public boolean overflow() {
    return overflow;
  }

  /** Whether some force or energy was not a number. */
  public boolean undefined() {
    return undefined;
  }

  private long toFixedPoint(double energy) {
    if (Math.abs(energy) < MAX_ENERGY) {
      return (long) Math.rint(energy * UNITS_PER_ENERGY);
    }
    markOverflow(energy);
    return (long) (Math.signum(energy) * MAX_ENERGY * UNITS_PER_ENERGY);
  }
}
