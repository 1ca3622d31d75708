package dev.chareot.apps.internal.md.system;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;

/** A running sum for each part of the potential energy. One thread owns it. */
@TypeTag("md.energies")
public final class PotentialEnergies {
  @MemberTag(1)
  private final double[] sums = new double[EnergyTerm.values().length];

  @SuppressWarnings("EnumOrdinal") // A flat array keeps the force loops free of boxing.
  public void add(EnergyTerm term, double energy) {
    sums[term.ordinal()] += energy;
  }

  @SuppressWarnings("EnumOrdinal")
  public double get(EnergyTerm term) {
    return sums[term.ordinal()];
  }

  public void clear() {
    Arrays.fill(sums, 0);
  }
}
