package dev.chareot.apps.internal.md.forces;

import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.GroupForce;
import dev.chareot.apps.internal.md.system.PotentialEnergies;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.SavedFields;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.Upgrade;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sum of energies and virial in fixed point, with the flags and counts that show whether a step's
 * forces can be trusted.
 *
 * <p>The virial here is only the part that a patch cannot get by summing position times force: that
 * of PME's reciprocal sum, and that of forces which acted on a periodic image of an atom.
 */
@TypeTag("md.energy-sums")
@SuppressWarnings("EnumOrdinal") // Terms index a flat array, which is cheap to send.
public final class EnergySum {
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

  @MemberTag(5)
  private GroupForce.@Nullable Reading groupForce;

  public void addPotential(PotentialEnergies energies) {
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

  /** Records the reading of the group force. All that a step records are the same. */
  public void setGroupForce(GroupForce.Reading reading) {
    groupForce = reading;
  }

  public GroupForce.@Nullable Reading groupForce() {
    return groupForce;
  }

  void markOverflow(double value) {
    overflow = true;
    undefined |= Double.isNaN(value);
  }

  public EnergySum add(EnergySum other) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += other.sums[i];
    }
    bondedTerms += other.bondedTerms;
    overflow |= other.overflow;
    undefined |= other.undefined;
    if (other.groupForce != null) {
      groupForce = other.groupForce;
    }
    return this;
  }

  void clear() {
    Arrays.fill(sums, 0);
    bondedTerms = 0;
    groupForce = null;
    overflow = false;
    undefined = false;
  }

  public double potential(EnergyTerm term) {
    return sums[term.ordinal()] / UNITS_PER_ENERGY;
  }

  public double virial(int axis) {
    return sums[VIRIAL + axis] / UNITS_PER_ENERGY;
  }

  /** How many bonded terms the computes found, which shows whether any was lost. */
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

  @Upgrade
  static void upgrade(SavedFields saved) {
    saved.add("groupForce", null);
  }
}
