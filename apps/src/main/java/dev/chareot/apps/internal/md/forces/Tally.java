package dev.chareot.apps.internal.md.forces;

import dev.chareot.apps.internal.md.system.Energies;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import java.util.List;

/** Energies in fixed point, and the counts that show whether a step's forces can be trusted. */
@SuppressWarnings("EnumOrdinal") // A flat array is what travels.
public final class Tally {
  private static final List<EnergyTerm> TERMS = List.of(EnergyTerm.values());
  private static final double UNITS_PER_ENERGY = 0x1p22;
  private static final double MAX_ENERGY = 1e10;

  private final long[] potential = new long[TERMS.size()];
  private long kinetic;
  private long bondedTerms;
  private boolean overflow;

  public void addPotential(Energies energies) {
    for (int i = 0; i < potential.length; i++) {
      potential[i] += toFixedPoint(energies.get(TERMS.get(i)));
    }
  }

  public void addKinetic(double energy) {
    kinetic += toFixedPoint(energy);
  }

  public void addBondedTerms(int count) {
    bondedTerms += count;
  }

  public void markOverflow() {
    overflow = true;
  }

  public Tally add(Tally other) {
    for (int i = 0; i < potential.length; i++) {
      potential[i] += other.potential[i];
    }
    kinetic += other.kinetic;
    bondedTerms += other.bondedTerms;
    overflow |= other.overflow;
    return this;
  }

  public double potential(EnergyTerm term) {
    return potential[term.ordinal()] / UNITS_PER_ENERGY;
  }

  public double kinetic() {
    return kinetic / UNITS_PER_ENERGY;
  }

  /** How many bonded terms were evaluated. */
  public long bondedTerms() {
    return bondedTerms;
  }

  /** Whether some force or energy was too large for fixed point, or not a number. */
  public boolean overflow() {
    return overflow;
  }

  private long toFixedPoint(double energy) {
    overflow |= !(Math.abs(energy) < MAX_ENERGY);
    return Math.round(energy * UNITS_PER_ENERGY);
  }
}
